"""All the [[files]] rules that the art calls for."""

from collections import Counter

from atlaspack.imaging.backdrop import has_number
from atlaspack.plan.names.records import Groups, Kind, Scheme, in_order, key_of
from atlaspack.plan.names.search import find_schemes
from atlaspack.records import Plan, SequenceKey
from atlaspack.tools.init.color_keys import color_key_rules
from atlaspack.tools.init.looks import Look, looks_of
from atlaspack.tools.init.patterns import pattern_rules
from atlaspack.tools.init.scope import Tree
from atlaspack.tools.init.stills import Verdict, stills_rules, verdict_of
from atlaspack.tools.init.toml_text import Rule


def rules_for(plan: Plan, groups: Groups, workers: int) -> list[Rule]:
    """Those that are sure come first. `groups` are the sequences that only the built-in reading speaks of."""
    files = {frame.source.file.name: frame.source.file for frame in plan.frame_sources}
    keyed = {frame.source.file.name for frame in plan.frame_sources if frame.color_key}
    numbered_frames = Counter(
        frame.source.file.name for frame in plan.frame_sources if has_number(frame.name)
    )
    tree, looks = Tree(files), looks_of(list(files.values()), workers)
    schemes = _without_clashes([s for found in find_schemes(groups) if (s := _weighed(found, looks))], plan)
    readings = {clip.file_name: clip.reading for clips in groups.values() for clip in clips}
    reread = {file.clip.file_name for scheme in schemes if scheme.is_sure for file in scheme.files}
    others = {key: clips for key, clips in groups.items() if not any(c.file_name in reread for c in clips)}
    rules = [
        *pattern_rules(schemes, readings, tree),
        *stills_rules(others, {name: r for name, r in readings.items() if name not in reread}, looks, tree),
        *color_key_rules(
            {name: look for name, look in looks.items() if name not in keyed}, numbered_frames, tree
        ),
    ]
    return sorted(rules, key=lambda rule: not rule.is_sure)


def _weighed(scheme: Scheme, looks: dict[str, Look]) -> Scheme | None:
    """A short number in mid-name may count anything, so the pixels must look like an animation."""
    if scheme.kind is not Kind.SUFFIX or scheme.is_sure:
        return scheme
    clips = in_order([file.clip._replace(reading=file.reading) for file in scheme.files])
    verdict = verdict_of(clips, looks)
    return scheme._replace(is_sure=verdict == Verdict.MOVEMENT) if verdict <= Verdict.ANIMATION else None


def _without_clashes(schemes: list[Scheme], plan: Plan) -> list[Scheme]:
    """No file is in two schemes, and no scheme adds frames to a sequence of other files."""
    sizes = {_folded(sequence.key): len(sequence.steps) for sequence in plan.sequences}
    claimed: set[str] = set()
    made: set[SequenceKey] = set()
    kept = []
    for scheme in sorted(schemes, key=lambda scheme: not scheme.is_sure):
        names = {file.clip.file_name for file in scheme.files}
        old = Counter(_folded(key_of(file.clip.reading)) for file in scheme.files)
        new = {_folded(key_of(file.reading)) for file in scheme.files}
        if not (names & claimed or new & made or any(sizes.get(key, 0) > old[key] for key in new)):
            claimed |= names
            made |= new
            kept.append(scheme)
    return kept


def _folded(key: SequenceKey) -> SequenceKey:
    set_name, animation, orientation = key
    return set_name.casefold(), animation.casefold(), orientation
