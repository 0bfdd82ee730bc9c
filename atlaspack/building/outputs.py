"""The long way: build the atlas in memory, and hold it against the files on disk."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from atlaspack.building.freshness import Survey
from atlaspack.building.overwrite import refuse_collisions, refuse_overwriting
from atlaspack.building.pipeline import Product, make_plan, make_products
from atlaspack.config.settings import Settings
from atlaspack.draw.compose import Drawing
from atlaspack.errors import AtlasError
from atlaspack.store.changes import Change, existing, input_changes, obsolete_outputs, setting_changes
from atlaspack.store.lock import REVISION, Lock, output_digest, place_text
from atlaspack.util.files import relative_path, with_lf
from atlaspack.util.progress import Progress

_ENCODING_SETTINGS = ("effort", "indexed", "colors")


class Output(NamedTuple):
    path: Path
    is_page: bool
    data: bytes  # what the file holds, or will; empty for a stale page that was not encoded
    change: Change | None
    is_new: bool  # `data` is not what is on disk


class Comparison(NamedTuple):
    outputs: list[Output]  # the pages, then the metadata
    obsolete: list[Path]
    changes: list[Change]
    lock: Lock


def compare(surveyed: Survey, *, encode: bool, force: bool, jobs: int, progress: Progress) -> Comparison:
    settings, old = surveyed.job.settings, surveyed.lock
    changed_settings = list(setting_changes(old.fingerprint, surveyed.fingerprint)) if old else []
    recompress = force or any(change.subject in _ENCODING_SETTINGS for change in changed_settings)
    plan, warnings = make_plan(surveyed, jobs, progress)
    outputs: list[Output] = []
    packings, notes = {}, []
    places: dict[str, list[str]] = {}
    used = whole = duplicates = 0
    for product in make_products(surveyed, plan, afresh=force, jobs=jobs, progress=progress):
        arrangement, scale = product.arrangement, product.atlas.scale
        outputs += _pages(product, surveyed, encode, recompress and encode, jobs, progress)
        outputs += _texts(product, surveyed)
        packings[str(scale)] = arrangement.packing
        _note_places(product, places)
        used, whole = used + arrangement.used_area, whole + arrangement.page_area
        duplicates = duplicates if len(packings) > 1 else product.packable.duplicates
        notes += product.notes
        warnings += product.warnings
        del product  # before the next scale is decoded
    outputs.sort(key=lambda output: not output.is_page)

    paths = [output.path for output in outputs]
    refuse_collisions(settings, [*paths, settings.lock_path], surveyed.job.siblings)
    new_pages, new_texts = (
        [o.path for o in outputs if o.is_new and o.is_page == kind] for kind in (True, False)
    )
    refuse_overwriting(surveyed, new_pages, new_texts)
    obsolete = obsolete_outputs(surveyed.locks, settings, surveyed.folders, paths)
    changes = [
        *filter(None, (output.change for output in outputs)),
        *(Change("obsolete", str(path), "no longer made") for path in obsolete),
        *(Change("leftover", str(path), "from a build that was cut short") for path in surveyed.leftovers),
    ]
    if changes or changed_settings:
        changes = [*changed_settings, *_causes(surveyed), *changes]
    summary = {
        "frames": len(plan.frames),
        "sequences": len(plan.sequences),
        "duplicates": duplicates,
        "fill": round(used / whole, 4),
        "notes": list(dict.fromkeys(notes)),
    }
    digests = {_listed_as(output.path, settings): output_digest(output.data) for output in outputs}
    lock = Lock(
        REVISION, surveyed.fingerprint, digests, packings, places, list(dict.fromkeys(warnings)), summary
    )
    return Comparison(outputs, obsolete, changes, lock)


def encoded(pages: list[Drawing], settings: Settings, jobs: int, progress: Progress) -> list[bytes]:
    if settings.image_format == "webp":
        from atlaspack.encode.webp import encode_webp

        return encode_webp(pages, settings.effort, jobs, progress)
    from atlaspack.encode.png import encode_png

    return encode_png(pages, settings.effort, jobs, progress)


def _note_places(product: Product, places: dict[str, list[str]]) -> None:
    pictures, sprites, cutouts, scale = product.packable
    for picture, (cutout,), (place,) in zip(
        pictures, cutouts, product.arrangement.layout.places, strict=True
    ):
        text = place_text(place, scale, picture.part, sprites[cutout.sprite].checksum)
        places.setdefault(picture.source.file.name, []).append(text)


def _pages(
    product: Product, surveyed: Survey, encode: bool, recompress: bool, jobs: int, progress: Progress
) -> Iterator[Output]:
    progress.stage("compare")
    settings = surveyed.job.settings
    on_disk = {path: existing(path) for path in product.pages}
    stale = {path for path, data in on_disk.items() if not _shows(data, product.pages[path], settings)}
    wanted = [path for path in product.pages if recompress or (encode and path in stale)]
    progress.stage("encode")
    fresh = dict(
        zip(wanted, encoded([product.pages[p] for p in wanted], settings, jobs, progress), strict=True)
    )
    for path, old in on_disk.items():
        data = fresh.get(path, b"" if path in stale else old or b"")
        yield Output(
            path,
            True,
            data,
            _why(path, old, surveyed) if path in stale else None,
            data != old or path in stale,
        )


def _shows(data: bytes | None, page: Drawing, settings: Settings) -> bool:
    if data is None:
        return False
    from atlaspack.encode.compare import shows

    return shows(data, page, settings.image_format == "png", settings.alpha != "clear")


def _texts(product: Product, surveyed: Survey) -> Iterator[Output]:
    for path, text in product.texts:
        try:
            data, old = text.encode(), existing(path)
        except UnicodeEncodeError as error:
            culprit = text[max(0, error.start - 30) : error.end + 30]
            raise AtlasError(
                f"{path}: cannot hold {culprit!a}, which is not valid UTF-8; rename it"
            ) from None
        is_stale = old is None or with_lf(old) != with_lf(data)
        yield Output(path, False, data, _why(path, old, surveyed) if is_stale else None, is_stale)


def _why(path: Path, data: bytes | None, surveyed: Survey) -> Change:
    if data is None:
        return Change("missing", str(path))
    listed = surveyed.lock and surveyed.lock.outputs.get(_listed_as(path, surveyed.job.settings))
    if listed and listed != output_digest(data):
        return Change("altered", str(path), "changed since it was built")
    return Change("outdated", str(path))


def _causes(surveyed: Survey) -> Iterator[Change]:
    if surveyed.lock:
        yield from input_changes(surveyed.lock.fingerprint, surveyed.fingerprint)
    else:
        state = "missing" if surveyed.lock_bytes is None else "damaged, perhaps by a merge"
        yield Change("lock", str(surveyed.job.settings.lock_path), state)


def _listed_as(path: Path, settings: Settings) -> str:
    return relative_path(path, settings.lock_path.parent)
