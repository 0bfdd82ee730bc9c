"""The previews of `watch --serve`. Each follows its own atlas, and shows what the build had in memory."""

from typing import NamedTuple

from atlaspack.building.inputs import Inputs
from atlaspack.building.project.atlases import Project
from atlaspack.building.records import BuiltScale, Outcome, Planned, RunOptions
from atlaspack.config.load import AtlasConfig
from atlaspack.errors import AtlasError
from atlaspack.tools.preview.editor.sharing import ConfigReaders
from atlaspack.tools.preview.making import Preview, preview_of
from atlaspack.tools.preview.payload import payload
from atlaspack.util.files import digest_of


class ShownAtlas(NamedTuple):
    payload: bytes = b"null"  # of its last good build
    build: str = ""  # the payload's hash
    problems: tuple[str, ...] = ()


class LivePreviews:
    def __init__(self) -> None:
        self.atlases: dict[str, ShownAtlas] = {}
        self.problems: tuple[str, ...] = ()  # those that are not of one atlas
        self._previews: dict[str, tuple[str, Preview]] = {}  # by atlas, each with its key
        self._readers = ConfigReaders(Project([]))

    def begin_round(self, project: Project, run: RunOptions) -> RunOptions:
        """Gives the options with which the build makes the previews that are needed."""
        self._readers = ConfigReaders(project)
        # While the config in a SOURCE is broken, there is no telling which atlases it would give.
        unknown = [
            a for a in project.atlases if a.problems and not a.each and a.settings.name not in self.atlases
        ]
        self.problems = tuple(problem for atlas in unknown for problem in atlas.problems)
        names = [atlas.settings.name for atlas in project.atlases if atlas not in unknown]
        names = [*self.atlases, *names] if unknown else names
        self.atlases = {name: self.atlases.get(name, ShownAtlas()) for name in names}
        self._previews = {name: kept for name, kept in self._previews.items() if name in self.atlases}
        return run._replace(
            preview=_preview_or_error, previewed=frozenset(key for key, _ in self._previews.values())
        )

    def take(self, atlas: AtlasConfig, done: Outcome | AtlasError) -> None:
        name = atlas.settings.name
        if name not in self.atlases or (isinstance(done, Outcome) and done.is_gone):
            return
        error = done if isinstance(done, AtlasError) else done.preview
        if isinstance(error, AtlasError):
            self.atlases[name] = self.atlases[name]._replace(problems=error.problems)
        elif isinstance(done, Outcome):
            self.atlases[name] = self._shown(done)

    def _shown(self, outcome: Outcome) -> ShownAtlas:
        if isinstance(outcome.preview, Preview):
            preview = outcome.preview
        else:
            _, preview = self._previews[outcome.name]
            if (preview.notes, preview.warnings) == (outcome.notes, outcome.warnings):
                return self.atlases[outcome.name]._replace(problems=())
        preview = preview._replace(notes=outcome.notes, warnings=outcome.warnings)
        data = payload(preview, self._readers).encode()
        self._previews[outcome.name] = outcome.preview_key, preview
        return ShownAtlas(payload=data, build=digest_of(data))


def _preview_or_error(
    inputs: Inputs, planned: Planned, built: BuiltScale, run: RunOptions
) -> Preview | AtlasError:
    """The atlas is written even if it cannot be shown."""
    try:
        return preview_of(inputs, planned, built, run)
    except AtlasError as error:
        return error
