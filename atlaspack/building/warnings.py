"""Which warnings are shown, and whether they fail the run."""

from collections.abc import Iterable

from atlaspack.config.load import Job
from atlaspack.errors import UNMATCHED_HERE, AtlasError, AtlasWarning
from atlaspack.util.text import counted


class Judge:
    """One for all the atlases of a run, each of which is put before it once."""

    def __init__(self, strict: bool = False) -> None:
        self._strict = strict
        self._unmatched: list[set[AtlasWarning]] = []

    def shown(self, job: Job, warnings: Iterable[AtlasWarning]) -> tuple[AtlasWarning, ...]:
        found = list(dict.fromkeys(warnings))
        # A rule that several atlases share is only unmatched if it is so in all, which shows at the last one.
        self._unmatched.append({warning for warning in found if warning.code == UNMATCHED_HERE})
        nowhere = set.intersection(*self._unmatched) if len(self._unmatched) > len(job.siblings) else set()
        found = [warning._replace(code="unmatched") if warning in nowhere else warning for warning in found]
        kept = tuple(
            warning for warning in found if warning.code not in (UNMATCHED_HERE, *job.settings.allow)
        )
        if self._strict and kept:
            count = f"{counted(len(kept), 'warning')}, and --strict allows none; mend or --allow them"
            raise AtlasError(*(f"{message} [{code}]" for code, message in kept), count)
        return kept
