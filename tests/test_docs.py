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

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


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


def test_packing_the_sample_afresh_leaves_a_clone_unchanged(cli):
    shutil.copytree(ROOT / "samples", "samples")
    cli("build --config samples/atlaspack.toml --force")
    committed = (ROOT / "samples/data/atlas.json").read_text(encoding="utf-8")
    is_same = Path("samples/data/atlas.json").read_text(encoding="utf-8") == committed
    assert is_same, "run `scripts/run.py sample`, and commit the result"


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
    Path("example.py").write_text(code("From Python", "python"))
    runpy.run_path("example.py")
    assert "271 frames; wrote" in capsys.readouterr().out


# Runs game.py as it is, on a clock that never waits, and saves the window after three of its updates.
PLAY_THE_GAME = """
import itertools, runpy, types, pygame

updates = itertools.count(1)

def flip():
    if (update := next(updates)) in (10, 110, 185):
        pygame.image.save(pygame.display.get_surface(), f"window{update:03}.png")
    if update == 185:
        pygame.event.post(pygame.Event(pygame.QUIT))

pygame.display.flip = flip
pygame.Clock = lambda: types.SimpleNamespace(tick=lambda rate: 1000 // rate)
runpy.run_path("game.py")
"""


def without_measurements(summary):
    """A build's time, and the size that the packer and the compressor reach, may vary."""
    return re.sub(r"[\d.]+ s$|\(\d+x\d+\), [\d.]+% fill, [\d.]+ kB$", "", summary, flags=re.MULTILINE)


def test_the_first_page_leads_to_the_output_and_the_picture_that_it_shows(cli):
    shutil.copytree(ROOT / "samples/dev/gfx/beetle", "art/beetle")
    steps = re.findall(r"^```(\w+)\n(.*?)^```", text_of("docs/start.md"), re.MULTILINE | re.DOTALL)
    for language, text in steps:
        if language == "console":
            command, shown = text.removeprefix("$ atlaspack ").split("\n", 1)
            printed = cli(command).out.replace(os.sep, "/")
            assert without_measurements(printed) == without_measurements(shown)
        else:
            save(".", {{"toml": "atlaspack.toml", "python": "game.py"}[language]: text})

    pytest.importorskip("pygame")
    headless = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    subprocess.run([sys.executable, "-c", PLAY_THE_GAME], env=headless, check=True, timeout=60)
    picture = Image.new("RGBA", (3 * 104 - 4, 36))
    for n, window in enumerate(sorted(Path().glob("window*.png"))):
        picture.paste(Image.open(window), (n * 104, 0))
    picture = picture.resize((picture.width * 3, picture.height * 3), Image.Resampling.NEAREST)
    picture.save("start.png")
    matches = visible(picture) == visible(Image.open(ROOT / "docs/start.png"))
    assert matches, f"the game now draws {Path('start.png').resolve()}"
