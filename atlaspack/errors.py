"""The one exception that atlaspack raises, the warnings that it collects, and the limits on its input."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

MAX_SIDE = 16_384
MAX_FRAMES_IN_FILE = 10_000
MAX_FRAMES = 200_000
MAX_PIXELS = 2_000_000_000
MAX_CONFIG_BYTES = 16 * 1024 * 1024


class AtlasError(Exception):
    """Bad usage, bad input or a failed write. `problems` holds one message for each thing that is wrong."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)

    def about(self, path: str) -> "AtlasError":
        """The same problems, each beginning with the file that it is in."""
        return AtlasError(*(f"{path}: {problem}" for problem in self.problems))


class UnusablePageError(AtlasError):
    def __init__(self) -> None:
        super().__init__("a page does not hold what the lock says; build with --full")


class AtlasWarning(NamedTuple):
    """Something that looks like a mistake. `allow` silences it by its code."""

    code: str
    message: str


WARNING_CODES = {
    "duplicate-number": "Two files of one sequence have the same number. Both are kept.",
    "duplicate-tag": "Two tags of one Aseprite file give the same name. The later one gets a number.",
    "hole": "A number is missing from an otherwise consecutive run.",
    "case": "Names differ only in letter case.",
    "frame-count": "One orientation of an animation has another frame count than the rest.",
    "next": "The animation that follows lacks this orientation, so the last frame will be held.",
    "renamed": "Files were added or removed, so an unchanged file is now part of another sequence.",
    "moved": "A frame is now on another page, so Unity takes it for a new sprite.",
    "unmatched": "A rule, `--include` or `--pattern` matches nothing.",
    "unread": "SOURCE holds art in a format that is not read, such as XCF, or PSD without `--read psd`.",
    "output-name": "An image in SOURCE is left out because it is a page, or has the name of one.",
    "companion": "A companion file has no frame of its own name.",
    "split": "A sequence lies on several pages, where that matters. An error for PixiJS.",
    "page-count": "An error: there are more pages than Defold's built-in materials draw.",
    "premultiplied": "An error: a format's engine would draw premultiplied pages too dark.",
    "image-format": "An error: a format's engine cannot load pages in this image format.",
    "texture": "An error: a format's engine would draw the textures wrongly, or loads none of them.",
    "layout-lost": "`--keep-layout` cannot keep the layout, because the lock is damaged.",
    "slow-packer": "A rectpack packer will take minutes.",
}
# For a rule that several atlases share. It becomes "unmatched" if it matches nothing in any of them.
UNMATCHED_HERE = "unmatched-here"


def raise_all(problems: Iterable[str]) -> None:
    """Raise one error for all the problems, if there are any."""
    if distinct := list(dict.fromkeys(problems)):
        raise AtlasError(*distinct)


def refuse_unless_allowed(faults: Iterable[AtlasWarning], allowed: Collection[str]) -> None:
    """For output that an engine would draw wrongly or refuse. Only the user knows if the game copes."""
    raise_all(
        f"{message} (--allow {code} lifts this error)" for code, message in faults if code not in allowed
    )


@contextmanager
def collecting() -> Iterator[Callable[..., AbstractContextManager[None]]]:
    """Gives `attempt(prefix)`. What its blocks raise is held back, and raised as one error at the end."""
    problems: list[str] = []

    @contextmanager
    def attempt(prefix: str = "") -> Iterator[None]:
        try:
            yield
        except AtlasError as error:
            problems.extend(prefix + problem for problem in error.problems)

    yield attempt
    raise_all(problems)
