"""The commands and the game code of docs/engines.md, so that the tests run what the reader reads."""

import re
import shlex
import shutil

from tests.support import ROOT, run


def code(heading, language):
    text = (ROOT / "docs" / "engines.md").read_text(encoding="utf-8")
    section = re.search(rf"^#+ {re.escape(heading)}\n(.*?)(?=^##|\Z)", text, re.MULTILINE | re.DOTALL)[1]
    return re.search(rf"^```{language}\n(.*?)^```", section, re.MULTILINE | re.DOTALL)[1]


def follow(heading, folder, *more, without=None):
    """Run the section's command in the folder, with more arguments or without one of its own."""
    shutil.copytree(ROOT / "samples" / "templates", folder, dirs_exist_ok=True)
    program, *arguments = shlex.split(code(heading, "sh"))
    result = run(*(word for word in arguments if word != without), *more, cwd=folder)
    assert (program, result.returncode) == ("atlaspack", 0), result.stderr
    return result
