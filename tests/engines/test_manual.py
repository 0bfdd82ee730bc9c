"""What the manual says about engines is either tested, or says that it is not."""

import re

import pytest

from atlaspack.config.values import FORMAT_NAMES
from atlaspack.export.formats import format_named
from tests.engines.manual import PAGES
from tests.support import ROOT

NOT_GAME_CODE = {"sh", "console", "text", "toml", "json", "xml", "yaml", "make", "gitattributes"}
RUN_FROM_TOP_TO_BOTTOM = {"README.md"}  # by test_docs.py
BLOCK_OR_HEADING = re.compile(r"^```(\w*)\n.*?^```|^#+ ([^\n]*)", re.MULTILINE | re.DOTALL)
NOT_RUN = re.compile(r"\*\*not\s+run\b", re.IGNORECASE)


@pytest.fixture(scope="module")
def fetched():
    """Each heading and language whose code a test takes from the manual."""
    sources = (file.read_text(encoding="utf-8") for file in (ROOT / "tests").rglob("*.py"))
    return set(re.findall(r'\bcode\(\s*"([^"]+)",\s*"(\w+)"', "".join(sources)))


def unaccounted(text, fetched):
    """The blocks of game code that no test fetches, and whose introduction does not say **not run**."""
    heading, start, taken, found = "", 0, set(), []
    for part in BLOCK_OR_HEADING.finditer(text):
        language, title = part.groups()
        if title:
            heading, start = title, part.end()
        elif language not in NOT_GAME_CODE:
            is_run = (heading, language) in fetched - taken  # a test gets only the first such block
            if not (is_run or NOT_RUN.search(text, start, part.start())):
                found.append(f"{heading}: {language}")
            taken.add((heading, language))
            start = part.end()
    return found


def test_all_game_code_is_run_by_a_test_or_marked_as_not_run(fetched):
    pages = [page for page in (ROOT / "README.md", *PAGES) if page.name not in RUN_FROM_TOP_TO_BOTTOM]
    found = {page.name: unaccounted(page.read_text(encoding="utf-8"), fetched) for page in pages}
    assert {name: blocks for name, blocks in found.items() if blocks} == {}


def test_a_mark_or_a_test_covers_one_block_only():
    block = "```js\n# no heading\n```\n"
    text = f"# A\n{block}{block}# B\n**Not run:**\n{block}{block}# C\n{block}"
    assert unaccounted(text, {("A", "js")}) == ["A: js", "B: js", "C: js"]


@pytest.mark.parametrize("name", [name for name in FORMAT_NAMES if name not in ("template", "names")])
def test_the_table_of_engines_has_every_format_and_is_right_about_rotation_and_pieces(name):
    table = (ROOT / "docs" / "engines.md").read_text(encoding="utf-8").split("\n\n")[2]
    rows = [row.split(" | ") for row in table.splitlines()[2:]]
    carried = [row[2] for row in rows if re.search(rf"-f {name}[` ]", row[1])]
    assert carried
    for words in carried if not format_named(name).holds_only else ():
        is_all = words.startswith("Everything")
        assert (is_all or "rotation" in words) == format_named(name).rotation
        assert (is_all or "pieces" in words) == format_named(name).pieces
