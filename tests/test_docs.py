"""The manual's links, examples and tables, held against the product."""

import json
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest
from lxml import etree
from PIL import Image

from atlaspack.config.schema import config_schema
from atlaspack.plan.names.built_in import read_name
from tests.engines.manual import code
from tests.support import ROOT, save, visible

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def run_commands(cli, page):
    lines = [line for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("atlaspack ")]
    assert commands
    for command in commands:
        cli(*[word for word in command if word != "--open"])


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
        jsonschema.Draft202012Validator(config_schema()).validate(tomllib.loads(block))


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


@pytest.mark.slow
def test_packing_the_sample_afresh_leaves_a_clone_unchanged(cli):
    shutil.copytree(ROOT / "samples", "samples")
    cli("build --config samples/atlaspack.toml --force")
    committed = (ROOT / "samples/data/atlas.json").read_text(encoding="utf-8")
    is_same = Path("samples/data/atlas.json").read_text(encoding="utf-8") == committed
    assert is_same, "run `scripts/run.py sample`, and commit the result"


def test_the_commands_and_the_python_example_run_on_the_sample(cli, capsys):
    shutil.copytree(ROOT / "samples/dev", "dev")
    run_commands(cli, "docs/naming.md")
    cli("build dev/gfx -o data")
    Path("example.py").write_text(code("From Python", "python"))
    runpy.run_path("example.py")
    assert "271 frames; wrote" in capsys.readouterr().out


# Runs game.py as it is, on a clock that never waits, and saves the window after each update.
PLAY_THE_GAME = """
import itertools, runpy, types, pygame

updates = itertools.count(1)

def flip():
    pygame.image.save(pygame.display.get_surface(), f"window{(update := next(updates))}.png")
    if update == 5:
        pygame.event.post(pygame.Event(pygame.QUIT))

pygame.display.flip = flip
pygame.Clock = lambda: types.SimpleNamespace(tick=lambda rate: 100)
runpy.run_path("game.py")
"""


def test_the_readme_leads_from_a_folder_of_frames_to_a_playing_sprite(cli):
    shutil.copytree(ROOT / "samples/dev/gfx/beetle", "art/beetle")
    run_commands(cli, "README.md")
    save(".", {"game.py": blocks("README.md", "python")[0]})
    pytest.importorskip("pygame")
    headless = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    subprocess.run([sys.executable, "-c", PLAY_THE_GAME], env=headless, check=True, timeout=60)
    for update in range(1, 6):
        wanted = Image.new("RGBA", (64, 36), "darkseagreen")
        wanted.alpha_composite(Image.open(f"art/beetle/walk_right_{update + 1}.png").convert("RGBA"))
        assert visible(Image.open(f"window{update}.png")) == visible(wanted)
