"""The native data through the user's Jinja template, in Jinja's sandbox."""

import json
import re
from traceback import walk_tb
from typing import TYPE_CHECKING, Any, NoReturn

from atlaspack import lazy
from atlaspack.errors import AtlasError
from atlaspack.export.base import Export, Target, animation_keys
from atlaspack.export.formats.native_json import JSON, to_json
from atlaspack.export.quoting import FILTERS
from atlaspack.records import Atlas
from atlaspack.util.extras import missing_extra

if TYPE_CHECKING:
    from jinja2 import Environment

_FILE_IN_TRACEBACKS = "<template>"
_PIECE_KEY = re.compile("has no attribute '(rectangle|offset|rotated|flipped)'")
_PIECES_ADVICE = "; a split frame has that in each of its `pieces`, so loop over them or leave out --pieces"


def _write(atlas: Atlas, target: Target) -> Export:
    environment, whole = _sandbox(target), _variables(atlas)
    views = _page_variables(whole, target) if target.is_template_for_each_page else [whole]
    try:
        template = environment.from_string(target.template.removeprefix("\ufeff"))
        texts = [template.render(variables) for variables in views]
        "".join(texts).encode()  # a template can spell half a surrogate pair, which no file can hold
    except Exception as error:  # a template is a program, and can fail in every way that one can
        place = target.template_name + (f", line {line}" if (line := _line_of(error)) else "")
        advice = _PIECES_ADVICE if atlas.has_split_frames and _PIECE_KEY.search(str(error)) else ""
        raise AtlasError(*(f"{place}: {problem}{advice}" for problem in _problems(error))) from None
    return Export({target.file(page): text for page, text in enumerate(texts)})


def _sandbox(target: Target) -> "Environment":
    try:
        jinja2 = lazy.jinja2
    except ImportError:
        raise missing_extra(f"{target.template_name}: templates", "templates", ["jinja2"]) from None

    environment = lazy.sandbox.SandboxedEnvironment(
        loader=jinja2.DictLoader({}),  # an included file would be an input that the lock does not know
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(FILTERS)
    environment.globals["fail"] = _fail
    # With these, the output would never be up to date.
    del environment.filters["random"], environment.globals["lipsum"]
    return environment


def _fail(message: object) -> NoReturn:
    raise AtlasError(str(message))


def _variables(atlas: Atlas) -> dict[str, Any]:
    """Plain data alone, so that a template cannot reach into the program."""
    native = json.loads(to_json(atlas))
    for sequence, key in zip(native["sequences"], animation_keys(atlas.sequences), strict=True):
        sequence["key"] = key
    return {
        **native,
        "name": atlas.name,
        "filter": atlas.filter,
        "mipmaps": atlas.has_mipmaps,
        "premultiplied_textures": atlas.premultiplied_textures,
        "flipped_textures": atlas.flipped_textures,
    }


def _page_variables(whole: dict[str, Any], target: Target) -> list[dict[str, Any]]:
    frames: list[dict[str, Any]] = [{} for _ in whole["images"]]
    for name, frame in whole["frames"].items():
        frames[frame["image"]][name] = frame
    shared = whole | {"all_frames": whole["frames"], "files": list(map(target.file, range(len(frames))))}
    return [
        shared | {"page": page, "image": image, "frames": frames[page]}
        for page, image in enumerate(whole["images"])
    ]


def _line_of(error: Exception) -> int | None:
    calls = walk_tb(error.__traceback__)
    lines = [line for call, line in calls if call.f_code.co_filename == _FILE_IN_TRACEBACKS]
    return lines[-1] if lines else getattr(error, "lineno", None)


def _problems(error: Exception) -> tuple[str, ...]:
    if isinstance(error, AtlasError):
        return error.problems
    if isinstance(error, lazy.jinja2.TemplateNotFound):
        return (f"a template cannot load another file; copy the text of {error.name} into it",)
    if isinstance(error, lazy.jinja2.TemplateError) and error.message:
        return (error.message,)
    return (str(error) or type(error).__name__,)


TEMPLATE = JSON._replace(extension="", write=_write, states_filter=True, flips=False)
