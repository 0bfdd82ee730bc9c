"""Write docs/settings.md from the settings' declarations. A test fails when that page is out of date."""

from collections.abc import Iterator
from pathlib import Path

from atlaspack.config.settings import OPTIONS, TOPICS, default_text, flag_of
from atlaspack.errors import WARNING_CODES

PAGE = Path(__file__).resolve().parent.parent / "docs" / "settings.md"

OPENING = """\
# Settings

<!-- Written by scripts/write_reference.py. -->

Each setting is a flag, a key of [`atlaspack.toml`](config.md) and a keyword of
[`atlaspack.build()`](ci.md#from-python). Every switch has a `--no-` form. A flag marked … can be repeated,
and its key takes a list or one value. `--help` lists the flags that are not settings.
"""
WARNINGS = """\
## Warning codes

`allow` silences a code: as a setting for the whole atlas, or in a rule for the names and sequences that the
rule selects. With `--strict`, any other warning fails its atlas, which is then not written, with exit code 2.

| Code | Meaning |
|---|---|"""


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def lines() -> Iterator[str]:
    yield OPENING
    for topic in TOPICS:
        yield f"## {topic}\n\n| Flag | Key | Default | Meaning |\n|---|---|---|---|"
        for key, option in OPTIONS.items():
            if option.topic == topic:
                flag = f"{', '.join(option.flags or [flag_of(key)])} {option.kind.metavar}".strip()
                meaning = option.help.replace("*", "\\*").replace("_", "\\_")
                yield row(f"`{flag}`{' …' * option.kind.repeats}", f"`{key}`", default_text(key), meaning)
        yield ""
    yield WARNINGS
    yield from (row(f"`{code}`", meaning) for code, meaning in WARNING_CODES.items())


def reference() -> str:
    return "\n".join(lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
