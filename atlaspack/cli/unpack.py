"""The `unpack` command."""

from pathlib import Path

import click

from atlaspack.cli import terminal
from atlaspack.cli.options import PATH, command, quiet_flag
from atlaspack.tools.unpack import unpack
from atlaspack.util.text import counted


@command("unpack", epilog="atlaspack unpack old/sheet.json -o dev/gfx")
@click.argument("file", type=PATH)
@click.option("-o", "--out", type=PATH, required=True, metavar="DIR", help="Where the frames go.")
@click.option("--image", type=PATH, metavar="PAGE", help="The page, for a file that names none (sdl).")
@click.option("--force", is_flag=True, help="Replace files that are there.")
@quiet_flag
def unpack_command(file: Path, out: Path, image: Path | None, force: bool, quiet: bool) -> None:
    """Turn an atlas back into frame files.

    Reads the native JSON and XML, sdl, and TexturePacker's hash and array JSON.
    """
    written = unpack(file, out, force=force, image=image)
    if not quiet:
        terminal.print_line(terminal.safe(f"Wrote {counted(len(written), 'frame')} to {out}"))
