"""Where an engine is asked to draw each frame, and the checks on what it drew and played."""

import base64
import io
import shutil
from itertools import groupby

import pytest
from PIL import Image

from tests.export.art import ANCHORS, ANIMATIONS
from tests.support import visible

CELL, COLUMNS, MARGIN = 72, 6, 16
SPANS = dict.fromkeys(ANIMATIONS, 1000)  # ms; more than two rounds of each


def program(*names):
    """The first of these that is on the PATH."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on the PATH")


def stage_for(labels):
    """A cell for each label."""
    places = {
        label: (n % COLUMNS * CELL + MARGIN, n // COLUMNS * CELL + MARGIN) for n, label in enumerate(labels)
    }
    return {"places": places, "width": COLUMNS * CELL, "height": -(-len(places) // COLUMNS) * CELL}


def decoded(picture):
    return Image.open(io.BytesIO(base64.b64decode(picture.split(",")[-1]))).convert("RGBA")


def assert_drawn(picture, sources, anchors=ANCHORS):
    """Each cell holds its source, with the anchor on the place, and nothing else."""
    drawn, wrong = decoded(picture), []
    for label, (x, y) in stage_for(sources)["places"].items():
        anchor_x, anchor_y = anchors.get(label, (0, 0))
        expected = Image.new("RGBA", (CELL, CELL))
        expected.paste(sources[label], (MARGIN - anchor_x, MARGIN - anchor_y))
        cell = drawn.crop((x - MARGIN, y - MARGIN, x - MARGIN + CELL, y - MARGIN + CELL))
        if visible(cell) != visible(expected):
            wrong.append(label)
    assert not wrong, f"drawn wrongly: {wrong}"


def assert_played(shown, steps, loops=True):
    """`shown` has a name for each millisecond. An engine's clock may round a change by one or two."""
    expected = [name for name, ms in steps for _ in range(ms)]
    expected = (expected * len(shown) if loops else expected + expected[-1:] * len(shown))[: len(shown) - 9]
    runs, expected_runs = ([(name, len(list(run))) for name, run in groupby(n)] for n in (shown, expected))
    *whole, (last, _) = expected_runs
    assert runs[: len(whole)] == [(name, pytest.approx(ms, abs=2)) for name, ms in whole], runs
    assert runs[len(whole)][0] == last, runs
    assert loops or len(runs) == len(steps), runs


def assert_all_played(played):
    for key, animation in ANIMATIONS.items():
        assert_played(played[key], *animation)
