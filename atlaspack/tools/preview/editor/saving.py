"""Saving the editor's changes to the config files of an atlas, unless one of them has changed meanwhile."""

import os
from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from atlaspack.building.inputs import Inputs
from atlaspack.building.project.atlases import Project
from atlaspack.building.records import RunOptions
from atlaspack.building.stages.planning import plan_frames
from atlaspack.building.stages.scanning import scan_atlas
from atlaspack.config.each import rules_for_atlas
from atlaspack.config.toml_file import parse_config
from atlaspack.errors import AtlasError
from atlaspack.records import SequenceKey
from atlaspack.store.commit import replace_user_files
from atlaspack.tools.preview.editor.config_edits import Change, Editable, Texts, edited_texts
from atlaspack.tools.preview.editor.homes import Home, Homes, config_stamps, shown_path, top_level_home
from atlaspack.tools.preview.editor.rule_text import Values
from atlaspack.tools.preview.editor.sharing import ConfigReaders, Reader
from atlaspack.util.files import decode_text, read_if_present

_RUN = RunOptions(workers=1)  # a request's thread must not fork
_PLAIN_KEYS, _NAMED_KEYS = ("anchor", "duration"), ("points", "boxes", "events")


class _Request(NamedTuple):
    atlas: str
    stamps: list[list[str]]  # of the configs that the page's atlas was built from
    values: dict[SequenceKey, Values]


class _File(NamedTuple):
    """A config file as it was found."""

    data: bytes | None
    text: str

    def encoded(self, text: str) -> bytes:
        return text.encode("utf-8-sig" if (self.data or b"").startswith(BOM_UTF8) else "utf-8")


class Saved(NamedTuple):
    files: list[str]
    stamps: list[list[str]]  # for the page's next request, which may come before the next build


def save_changes(project: Project, body: Any) -> Saved:
    """`body` is the page's request. It names sequences, and has no say in which files are written."""
    request = _parse_request(body)
    atlas = next((atlas for atlas in project.atlases if atlas.settings.name == request.atlas), None)
    if atlas is None:
        raise AtlasError(f"there is no atlas {request.atlas} any more")
    return _save(request, scan_atlas(atlas, project, _RUN), project)


def _parse_request(body: Any) -> _Request:
    try:
        values: dict[SequenceKey, Values] = {}
        for rule in body["rules"]:
            set_name, animation, orientation = map(_text, rule["sequence"])
            given = {tuple(map(_text, key)): _plain(value) for key, value in rule["values"]}
            if not given or any(key[0] not in (_PLAIN_KEYS, _NAMED_KEYS)[len(key) - 1] for key in given):
                raise ValueError
            values[set_name, animation, orientation] = given
        if not values:
            raise ValueError
        stamps = [[_text(name), _text(digest)] for name, digest in body["stamps"]]
        return _Request(atlas=_text(body["atlas"]), stamps=stamps, values=values)
    except (LookupError, TypeError, ValueError, RecursionError):
        raise AtlasError("the request is not one that the editor makes; reload the page") from None


def _text(value: Any) -> str:
    return str.encode(value).decode()  # this fails for anything but text that a file can hold


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_plain, value))
    return value if type(value) in (int, float) else _text(value)


def _save(request: _Request, inputs: Inputs, project: Project) -> Saved:
    stamps = config_stamps(inputs)
    if differing := [s for s in stamps + request.stamps if (s in stamps) != (s in request.stamps)]:
        raise _changed_meanwhile(differing[0][0])
    editable, homes = plan_frames(inputs, _RUN).plan.editable(), Homes(inputs, ConfigReaders(project))
    if gone := [key for key in request.values if key not in editable]:
        raise AtlasError(f"{'/'.join(gone[0])} is no longer in the atlas; discard its changes")
    changes = [Change(key, homes.of(editable[key].files), values) for key, values in request.values.items()]
    used = list({change.home.place: change.home for change in changes}.values())
    files = {home.file: _read(home) for home in used}

    def plan(texts: Texts) -> Editable:
        return plan_frames(_with_texts(inputs, used, texts), _RUN).plan.editable()

    texts = edited_texts({path: file.text for path, file in files.items()}, changes, editable, plan)
    for home in used:
        for reader in home.other_readers:
            _check_other_atlas(reader, home.file, texts[home.file], project)
    _write(files, texts)
    return Saved(files=list(map(shown_path, texts)), stamps=config_stamps(_with_texts(inputs, used, texts)))


def _check_other_atlas(reader: Reader, file: Path, text: str, project: Project) -> None:
    """It may have a sequence of the same name with other frames, which the rule's lists do not fit."""
    try:
        inputs = scan_atlas(reader.atlas, project, _RUN)
        plan_frames(inputs, _RUN)
    except AtlasError:
        return  # it is broken anyway
    home = top_level_home(inputs, file, reader.folder)
    home = home._replace(only_atlas=home.rules.atlas_folder or None)
    try:
        plan_frames(_with_texts(inputs, [home], {home.file: text}), _RUN)
    except AtlasError as error:
        reason = f"the atlas {inputs.settings.name} also reads {shown_path(file)}"
        raise AtlasError(f"{reason}, and the rule would break its build:", *error.problems) from None


def _changed_meanwhile(name: str) -> AtlasError:
    return AtlasError(f"{name} changed after the last good build; save again when the page has caught up")


def _read(home: Home) -> _File:
    if os.path.lexists(home.file) and not os.path.isfile(home.file):
        raise AtlasError(f"{home.file}: is not a regular file; replace it with a config file, or remove it")
    data = read_if_present(home.file)
    with suppress(AtlasError):
        text = decode_text(data or b"", home.file, keep_line_ends=True)
        found, planned = parse_config(home.file, text), home.rules.config
        # A file that holds only comments gives no rules, so the scan has no hash of it.
        if found.digest == planned.digest or not (found.document or planned.digest):
            return _File(data=data, text=text)
    raise _changed_meanwhile(shown_path(home.file))


def _with_texts(inputs: Inputs, homes: list[Home], texts: Texts) -> Inputs:
    """The inputs as they will be once these files are written."""
    configs = {path: parse_config(path, text) for path, text in texts.items()}
    all_rules = list(inputs.scan.rules)
    for home in homes:
        if home.rules not in all_rules:
            all_rules.append(home.rules)
        sequences = home.tables_in(configs[home.file])
        if home.only_atlas:
            sequences = rules_for_atlas(sequences, home.only_atlas)
        tables = {**home.rules.tables, "sequences": sequences}
        all_rules[all_rules.index(home.rules)] = home.rules._replace(tables=tables)
    rules = tuple(t._replace(config=configs.get(t.config.path, t.config)) for t in all_rules)
    return inputs._replace(scan=inputs.scan._replace(rules=rules))


def _write(files: dict[Path, _File], texts: Texts) -> None:
    # A config that is a link stays one.
    targets = {Path(os.path.realpath(p)) if p.is_symlink() else p: files[p].encoded(texts[p]) for p in files}

    def check_unchanged() -> None:
        for path, file in files.items():
            if read_if_present(path) != file.data:
                raise _changed_meanwhile(shown_path(path))

    replace_user_files(targets, check_unchanged)
