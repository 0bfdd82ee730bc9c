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


SILENT = Progress()
