"""The code in the manual at the top of a runtime, so that the tests run what the reader reads."""

import re
import textwrap

from tests.runtimes.toolchains import RUNTIMES


def listing(file, opening):
    """The indented lines after the paragraph that begins with these words."""
    text = (RUNTIMES / file).read_text(encoding="utf-8")
    text = re.sub(r"(?m)^// ?", "", text)  # C#'s manual is in line comments
    found = re.search(rf"^{re.escape(opening)}.*\n(?:.+\n)*((?:(?:    .*)?\n)+)", text, re.MULTILINE)
    return textwrap.dedent(found[1])
