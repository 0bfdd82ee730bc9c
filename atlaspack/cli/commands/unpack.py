"""The `unpack` command."""

from pathlib import Path

import click

from atlaspack.cli import terminal
from atlaspack.cli.options import PATH, command, quiet_flag
from atlaspack.cli.report import print_notes
from atlaspack.tools.unpack import unpack
from atlaspack.util.text import counted


@command("unpack", epilog="atlaspack unpack old/sheet.json -o dev/gfx")
@click.argument("file", type=PATH)
@click.option("-o", "--out", type=PATH, required=True, metavar="DIR", help="Where the frames go.")
@click.option("--image", type=PATH, metavar="PAGE", help="The only page, if the file does not lead to it.")
@click.option("--frames-only", is_flag=True, help="Write no atlaspack.toml and no companions.")
@click.option("--force", is_flag=True, help="Replace frame files that are there.")
@quiet_flag
def unpack_command(
    file: Path, out: Path, image: Path | None, frames_only: bool, force: bool, quiet: bool
) -> None:
    """Turn an atlas back into frame files and a config.

    Reads TexturePacker's and Aseprite's JSON, Sparrow XML, libGDX and Spine atlases, Cocos plists, and every
    format that atlaspack writes, apart from templates.
    """
    result = unpack(file, out, force=force, image=image, frames_only=frames_only)
    if not quiet:
        terminal.print_line(terminal.safe(f"Wrote {counted(result.frames, 'frame')} to {out}"))
        if result.config:
            terminal.print_line(terminal.safe(f"Wrote {result.config}"))
        print_notes(result.notes)
