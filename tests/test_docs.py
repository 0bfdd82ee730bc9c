"""The manual's links, examples and tables, held against the product."""

import json
import re
import runpy
import shlex
import shutil
import tomllib
from pathlib import Path

import jsonschema
import pytest
from lxml import etree

from atlaspack.config.schema import config_schema
from atlaspack.plan.names import read_name
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def test_the_settings_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts/write_reference.py"))
    assert text_of("docs/settings.md") == script["reference"](), "run scripts/write_reference.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_configs_are_valid(page):
    for file, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)([^) ]+)\)", text_of(page))
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
    for block in blocks(page, "toml"):
        jsonschema.validate(tomllib.loads(block), config_schema())


def test_the_naming_table():
    rows = re.findall(
        r"^\| `(.+)\.\w+` \| `(.+)` \| `(.+)` \| `(.+)` \| ?(\d*) \|$", text_of("docs/naming.md"), re.M
    )
    assert len(rows) == 8
    for path, *names, number in rows:
        assert read_name(path) == (*names, int(number) if number else None)


def test_the_format_examples_meet_the_schemas(cli):
    jsonschema.validate(json.loads(blocks("docs/formats.md", "json")[0]), json.loads(cli("schema json").out))
    xsd = etree.XMLSchema(etree.XML(cli("schema xml").out.encode()))
    xsd.assertValid(etree.XML(blocks("docs/formats.md", "xml")[0]))


def test_the_commands_and_the_python_example_run_on_the_sample(cli, capsys):
    shutil.copytree(ROOT / "samples/dev", "dev")
    lines = [
        line
        for page in ("README.md", "docs/naming.md")
        for block in blocks(page, "sh")
        for line in block.splitlines()
    ]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("atlaspack ")]
    assert len(commands) > 5
    for command in commands:
        cli(*[word for word in command if word != "--open"])
    Path("example.py").write_text(blocks("docs/ci.md", "python")[0])
    runpy.run_path("example.py")
    assert "271 frames; wrote" in capsys.readouterr().out
