"""The commands and the game code of the manual, so that the tests run what the reader reads."""

import re
import shlex
import shutil

from tests.export.art import run_in
from tests.support import ROOT

PAGES = sorted((ROOT / "docs").rglob("*.md"))


def code(heading, language):
    """The first block in this language under this heading. Only one page of the manual may have such."""
    found = []
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        if section := re.search(
            rf"^#+ {re.escape(heading)}\n(.*?)(?=^##|\Z)", text, re.MULTILINE | re.DOTALL
        ):
            found += re.findall(rf"^```{language}\n(.*?)^```", section[1], re.MULTILINE | re.DOTALL)[:1]
    (block,) = found
    return block


def follow(heading, folder, *more):
    """Run the section's command in the folder, with more arguments."""
    shutil.copytree(ROOT / "samples" / "templates", folder, dirs_exist_ok=True)
    program, *arguments = shlex.split(code(heading, "sh"))
    assert program == "atlaspack"
    return run_in(folder, *arguments, *more)
