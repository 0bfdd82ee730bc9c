"""The `unpack` command."""

from pathlib import Path

from atlaspack.cli import terminal
from atlaspack.cli.options import QUIET, Command, Flag, Options, flag
from atlaspack.cli.report import print_notes
from atlaspack.errors import AtlasError
from atlaspack.tools.unpack import unpack
from atlaspack.util.text import counted


def _unpack(options: Options) -> None:
    """Turn an atlas back into frame files and a config.

    Reads TexturePacker's and Aseprite's JSON, Sparrow XML, libGDX and Spine atlases, Cocos plists, and every
    format that atlaspack writes, apart from templates.
    """
    if (out := options["out"]) is None:
        raise AtlasError("--out is missing; say where the frames go, as in -o dev/gfx")
    result = unpack(
        options["file"],
        out,
        force=options["force"],
        image=options["image"],
        frames_only=options["frames_only"],
    )
    if not options["quiet"]:
        terminal.print_line(terminal.safe(f"Wrote {counted(result.frames, 'frame')} to {out}"))
        if result.config:
            terminal.print_line(terminal.safe(f"Wrote {result.config}"))
        print_notes(result.notes)


UNPACK = Command(
    run=_unpack,
    argument=Flag((), "file", "FILE", parse=Path),
    flags=(
        flag("-o, --out DIR", "Where the frames go. This flag is required.", Path),
        flag("--image PAGE", "The only page, if the file does not lead to it.", Path),
        flag("--frames-only", "Write no atlaspack.toml and no companions."),
        flag("--force", "Replace frame files that are there."),
        QUIET,
    ),
    examples=("old/sheet.json -o dev/gfx",),
)
