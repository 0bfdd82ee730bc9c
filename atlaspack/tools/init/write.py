"""A first atlaspack.toml that fits the art that is there."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.building.project.atlases import Project
from atlaspack.building.project.each import with_folders
from atlaspack.building.records import RunOptions
from atlaspack.config.load import AtlasConfig, Chosen, RuleTables, atlas_without_project
from atlaspack.config.settings import plain
from atlaspack.config.toml_file import ConfigFile
from atlaspack.config.values import FormatChoice
from atlaspack.errors import AtlasError
from atlaspack.records import DEFAULT, Plan
from atlaspack.store.commit import write_file
from atlaspack.tools.init.rule_text import Rule, rule_lines
from atlaspack.tools.init.rules import rules_for
from atlaspack.tools.init.sequences import sequence_rules
from atlaspack.tools.listing import Listing, list_atlas
from atlaspack.tools.toml_text import toml_value
from atlaspack.util.files import relative_path
from atlaspack.util.globs import glob_for
from atlaspack.util.text import counted, is_text

_USUAL_FOLDERS = ("dev/gfx", "art", "assets/sprites", "sprites", "assets", "gfx", "images")
_OFFERED = {
    "out": ("data", "where the metadata and the lock go"),
    "image_dir": ("gfx", "where the pages go"),
    "formats": (["json", "xml"], "or an engine's: pixi, phaser, godot, libgdx and more"),
    "max_size": (2048, "the largest page"),
    "fps": (12, "frames a second, where no rule says otherwise"),
    "anchor": ("bottom-center", "the point that is drawn at a sprite's position"),
}


class Written(NamedTuple):
    frames: int
    rules: list[Rule]


class _Found(NamedTuple):
    plan: Plan
    rules: list[Rule]
    has_markers: bool


def write_config(source: Path | None, given: Mapping[str, Any], path: Path, run: RunOptions) -> Written:
    """Write the file, with the `given` settings in it."""
    if os.path.lexists(path) and not run.force:
        raise AtlasError(f"{path}: exists already; edit it, or replace it with --force")
    source = source or next((Path(name) for name in _USUAL_FOLDERS if os.path.isdir(name)), Path())
    atlas = atlas_without_project(source, given, path)
    project = Project(*with_folders(Chosen(atlases=[atlas], others=[]), given))
    values = {key: _from_folder(value, path.parent) for key, value in {"source": source, **given}.items()}
    for key, value in values.items():
        if value is not None and not is_text(toml_value(value)):
            raise AtlasError(f"{key} = {value!a} is not valid UTF-8, so {path} cannot hold it; rename it")
    found = [_look_at(atlas, project, path, run) for atlas in project.atlases]
    plans, rules = [one.plan for one in found], [rule for one in found for rule in one.rules]
    rules = list({repr((rule.match, rule.values)): rule for rule in rules}.values())  # atlases may share one
    lines = [
        *_settings(values, plans),
        *(line for rule in rules for line in rule_lines(rule)),
        *_offered_rules(max(plans, key=lambda plan: len(plan.frames)), any(one.has_markers for one in found)),
    ]
    write_file(path, ("\n".join(lines) + "\n").encode())
    return Written(frames=sum(len(plan.frames) for plan in plans), rules=rules)


def _look_at(atlas: AtlasConfig, project: Project, path: Path, run: RunOptions) -> _Found:
    listing = list_atlas(atlas, project, run)
    rules = rules_for(listing, run.workers)
    if not (plan := _plan_with(rules, listing, atlas, project, path, run)):
        rules, plan = [rule._replace(is_sure=False) for rule in rules], listing.plan
    rules = sorted(rules + sequence_rules(plan, listing.guessed), key=lambda rule: not rule.is_sure)
    if atlas.each:  # all the atlases share the file, so a rule says which one it is for
        folder = glob_for(atlas.settings.name)
        rules = [rule._replace(match=[f"{folder}/{glob}" for glob in rule.match]) for rule in rules]
    has_markers = any(frame.source.marker for frame in plan.frame_sources) or any(
        "[markers]" in problem for problem in listing.problems
    )
    return _Found(plan=plan, rules=rules, has_markers=has_markers)


def _plan_with(
    rules: list[Rule], before: Listing, atlas: AtlasConfig, project: Project, path: Path, run: RunOptions
) -> Plan | None:
    """The plan that a build will make. None if a rule in SOURCE needs the names as they are read today."""
    tables = {"files": [{"match": rule.match, **rule.values} for rule in rules if rule.is_sure]}
    if not tables["files"]:
        return before.plan
    atlas = atlas._replace(rules=(RuleTables(config=ConfigFile(path, tables), tables=tables), *atlas.rules))
    try:
        after = list_atlas(atlas, project, run)
    except AtlasError:
        return None
    if set(after.problems) - set(before.problems):
        return None
    new_warnings = set(after.warnings) - set(before.warnings)
    return None if any(warning.code == "unmatched" for warning in new_warnings) else after.plan


def _from_folder(value: Any, folder: Path) -> Any:
    """Paths in the file are relative to it."""
    if isinstance(value, Path):
        return relative_path(os.path.abspath(value), folder)
    if isinstance(value, FormatChoice) and value.name == "template":
        return f"template={_from_folder(value.file, folder)}"
    return [_from_folder(item, folder) for item in value] if type(value) is tuple else plain(value)


def _settings(values: dict[str, Any], plans: list[Plan]) -> Iterator[str]:
    frames = sum(len(plan.frames) for plan in plans)
    sets = sum(len({sequence.set for sequence in plan.sequences}) for plan in plans)
    yield f"# {counted(frames, 'frame')} in {counted(sets, 'set')}: see `atlaspack list`."
    yield "# `atlaspack build --help` lists every setting; a flag wins over this file."
    yield from (f"{key} = {toml_value(value)}" for key, value in values.items() if value is not None)
    yield ""
    for key, (example, remark) in _OFFERED.items():
        if key not in values:
            yield f"# {f'{key} = {toml_value(example)}':<28}# {remark}"


def _offered_rules(plan: Plan, has_markers: bool) -> Iterator[str]:
    if has_markers:
        yield from ("", "# Name each colour that the .points.png layers use.", "# [markers]")
        yield '# anchor = "#00ffff"'
    longest = max(plan.sequences, key=lambda sequence: len(sequence.steps))
    if len(longest.steps) > 1:
        yield from ("", "# How an animation plays.", "# [[sequences]]", f"# set = {toml_value(longest.set)}")
        if longest.animation != DEFAULT:
            yield f"# animation = {toml_value(longest.animation)}"
        yield from ("# fps = 15", '# play = "pingpong"           # or "loop", or "once"')
    drawn = {sequence.key for sequence in plan.sequences}
    for made, side in (("left", "right"), ("right", "left"), ("W", "E"), ("E", "W")):
        if any(facing == side and (*names, made) not in drawn for *names, facing in drawn):
            yield from ("", f"# Some animations face {side} and not {made}.", "# [[sequences]]")
            yield f'# mirror = {{ {made} = "{side}" }}'
            break
