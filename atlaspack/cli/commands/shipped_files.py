"""The `runtime` and `schema` commands, which hand out files that ship with atlaspack."""

from pathlib import Path

import click

from atlaspack.cli import terminal
from atlaspack.cli.options import PATH, command
from atlaspack.config.schema import config_schema
from atlaspack.errors import AtlasError
from atlaspack.store.commit import write_file
from atlaspack.util.files import read_if_present, with_lf

_PACKAGE = Path(__file__).parents[2]
_RUNTIMES = {
    "c": ("atlaspack.h", "atlaspack.h"),
    "csharp": ("Atlaspack.cs", "Atlaspack.cs"),
    "js": ("atlaspack.js", "atlaspack.js"),
    "python": ("__init__.py", "atlaspack_runtime.py"),
    "vite": ("atlaspack-vite.ts", "atlaspack-vite.ts"),
}
_VITE_CONFIG = b'import atlaspack from "./atlaspack-vite.ts";\n\nexport default { plugins: [atlaspack()] };\n'


@command("runtime", epilog="atlaspack runtime c -o src")
@click.argument("language", type=click.Choice(list(_RUNTIMES), case_sensitive=False))
@click.option("-o", "--out", type=PATH, default=".", metavar="DIR", help="Where the file goes.")
@click.option("--force", is_flag=True, help="Replace another version of it, or one that was edited.")
def runtime_command(language: str, out: Path, force: bool) -> None:
    """Write the one source file that plays an atlas, or the plug-in for Vite."""
    shipped, name = _RUNTIMES[language]
    data, old = with_lf((_PACKAGE / "runtime" / shipped).read_bytes()), read_if_present(out / name)
    if old is not None and with_lf(old) != data and not force:
        raise AtlasError(f"{out / name}: is another version, or was edited; replace it with --force")
    write_file(out / name, data)
    terminal.print_line(terminal.safe(f"Wrote {out / name}; its manual is at the top."))
    if language == "vite" and (out / "package.json").is_file() and not any(out.glob("vite.config.*")):
        write_file(out / "vite.config.js", _VITE_CONFIG)
        terminal.print_line(terminal.safe(f"Wrote {out / 'vite.config.js'}, which turns it on."))


@command("schema", epilog="atlaspack schema config > atlaspack.schema.json")
@click.argument("kind", type=click.Choice(["config", "json", "xml"], case_sensitive=False))
def schema_command(kind: str) -> None:
    """Print the schema of the config or of a native format."""
    if kind == "config":
        terminal.print_json(config_schema())
    else:
        name = "atlas.xsd" if kind == "xml" else "atlas.schema.json"
        terminal.print_line((_PACKAGE / "schemas" / name).read_text(encoding="utf-8").rstrip())
