"""What people and their tools do to an atlas on disk."""

from pathlib import Path

from PIL import Image

from tests.support import snapshot


def backups(folder="."):
    return {name: data for name, data in snapshot(folder).items() if name.endswith(".bak")}


def optimise(path, hidden=None):
    """As an optimiser does, this drops the signature. Some also choose the colour under zero alpha."""
    with Image.open(path) as opened:
        page = opened.convert("RGBA")
    if hidden:
        page.paste((*hidden, 0), mask=page.getchannel("A").point(lambda alpha: 255 * (not alpha)))
    page.save(path, lossless=True, exact=True)


def merge_badly(path):
    """Both sides of the conflict hold the whole lock."""
    text = Path(path).read_bytes()
    Path(path).write_bytes(b"<<<<<<< ours\n" + text + b"=======\n" + text + b">>>>>>> theirs\n")
