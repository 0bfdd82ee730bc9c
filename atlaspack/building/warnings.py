"""Which warnings are shown, and whether they fail the atlas."""

from collections import Counter
from collections.abc import Iterable

from atlaspack.building.project.atlases import Project
from atlaspack.config.settings import Settings
from atlaspack.errors import UNMATCHED_HERE, AtlasError, AtlasWarning, refuse_unless_allowed
from atlaspack.export.requirements import error_codes
from atlaspack.util.text import counted


def in_atlas(warning: AtlasWarning, settings: Settings) -> AtlasWarning:
    return warning._replace(message=f"{settings.name}: {warning.message}")


class WarningFilter:
    """One for all the atlases of a run, each of which goes through it once."""

    def __init__(self, project: Project, strict: bool) -> None:
        self._strict = strict
        self._hint = (
            "; nor in any other atlas of --each (see `atlaspack list`)" if project.each_sources else ""
        )
        shared = [
            (atlas.settings.name, {rules.label for rules in atlas.rules if rules.shared})
            for atlas in project.all_atlases
        ]
        self._labels = dict(shared)  # of the places in config files whose rules each atlas shares
        self._atlases_left = Counter(label for _, labels in shared for label in labels)
        self._unmatched_so_far: dict[str, set[str]] = {}

    def apply(self, warnings: Iterable[AtlasWarning], settings: Settings) -> tuple[AtlasWarning, ...]:
        """The warnings to show. It raises for those that are errors, and under --strict for any."""
        found = self._with_shared_rules_decided(list(dict.fromkeys(warnings)), settings.name)
        kept = tuple(warning for warning in found if warning.code not in (UNMATCHED_HERE, *settings.allow))
        kept = tuple(in_atlas(warning, settings) for warning in kept)
        errors = error_codes(settings)
        refuse_unless_allowed((warning for warning in kept if warning.code in errors), settings.allow)
        if self._strict and kept:
            count = counted(len(kept), "warning")
            verdict = f"{settings.name}: {count}, and --strict allows none; fix or --allow them"
            raise AtlasError(*(f"{warning.message} [{warning.code}]" for warning in kept), verdict)
        return kept

    def _with_shared_rules_decided(self, warnings: list[AtlasWarning], name: str) -> list[AtlasWarning]:
        """A rule that atlases share is unmatched only if it is so in all, which is known at the last one."""
        here = {_rule_of(warning) for warning in warnings if warning.code == UNMATCHED_HERE}
        unmatched = set()
        for label in self._labels.get(name, ()):
            rules = {rule for rule in here if rule.startswith((f"{label}files[", f"{label}sequences["))}
            rules = self._unmatched_so_far[label] = rules & self._unmatched_so_far.get(label, rules)
            self._atlases_left[label] -= 1
            if not self._atlases_left[label]:
                unmatched |= rules
        return [
            AtlasWarning("unmatched", w.message + self._hint)
            if w.code == UNMATCHED_HERE and _rule_of(w) in unmatched
            else w
            for w in warnings
        ]


def _rule_of(warning: AtlasWarning) -> str:
    """The message begins with the rule's place, as in "atlaspack.toml: sequences[2]: "."""
    return warning.message.partition("]: ")[0]
