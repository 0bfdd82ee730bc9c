"""How the stages tell a front end what they are doing. This base class ignores it all."""

from atlaspack.errors import AtlasWarning


class Progress:
    def stage(self, name: str) -> None:
        """A stage begins, and the one before it has ended."""

    def advance(self, done: int, total: int) -> None:
        """The current stage has got this far."""

    def warn_early(self, warning: AtlasWarning) -> None:
        """A warning that is only useful before the work is done. The result holds it too."""

    def waiting(self, name: str) -> None:
        """Another build of this atlas is running."""

    def part(self, number: int, count: int) -> "Progress":
        """For one of `count` equal parts of the current stage, counted from 0."""
        return _Part(self, number, count)


class _Part(Progress):
    def __init__(self, whole: Progress, number: int, count: int) -> None:
        self._whole, self._number, self._count = whole, number, count

    def advance(self, done: int, total: int) -> None:
        self._whole.advance(self._number * total + done, self._count * total)


SILENT = Progress()
