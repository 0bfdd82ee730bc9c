"""The `runtime` and `schema` commands, which hand out files that ship with atlaspack."""

from pathlib import Path

from atlaspack.cli import terminal
from atlaspack.cli.options import Command, Options, flag, one_of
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


def _runtime(options: Options) -> None:
    """Write the one source file that plays an atlas, or the plug-in for Vite."""
    language, out = options["language"], options["out"] or Path()
    shipped, name = _RUNTIMES[language]
    data, old = with_lf((_PACKAGE / "runtime" / shipped).read_bytes()), read_if_present(out / name)
    if old is not None and with_lf(old) != data and not options["force"]:
        raise AtlasError(f"{out / name}: is another version, or was edited; replace it with --force")
    write_file(out / name, data)
    terminal.print_line(terminal.safe(f"Wrote {out / name}; its manual is at the top."))
    if language == "vite" and (out / "package.json").is_file() and not any(out.glob("vite.config.*")):
        write_file(out / "vite.config.js", _VITE_CONFIG)
        terminal.print_line(terminal.safe(f"Wrote {out / 'vite.config.js'}, which turns it on."))


def _schema(options: Options) -> None:
    """Print the schema of the config or of a native format."""
    if (kind := options["kind"]) == "config":
        terminal.print_json(config_schema())
    else:
        name = "atlas.xsd" if kind == "xml" else "atlas.schema.json"
        terminal.print_line((_PACKAGE / "schemas" / name).read_text(encoding="utf-8").rstrip())


RUNTIME = Command(
    run=_runtime,
    argument=one_of("language", _RUNTIMES),
    flags=(
        flag("-o, --out DIR", "Where the file goes.", Path),
        flag("--force", "Replace another version of it, or one that was edited."),
    ),
    examples=("c -o src",),
)
SCHEMA = Command(
    run=_schema,
    argument=one_of("kind", ("config", "json", "xml")),
    flags=(),
    examples=("config > atlaspack.schema.json",),
)
