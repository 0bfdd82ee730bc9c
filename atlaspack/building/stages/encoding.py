"""The encode stage. A page is only encoded if the file on disk does not show it already."""

from typing import NamedTuple

from atlaspack.building.disk import FileOnDisk, OutputsOnDisk, output_digest
from atlaspack.building.inputs import Inputs
from atlaspack.building.records import Output, RunOptions
from atlaspack.building.spool import Spool
from atlaspack.building.stages.drawing import Drawn
from atlaspack.config.settings import Settings
from atlaspack.encode.compare import shows_page
from atlaspack.encode.formats import encode_pages, image_format_of
from atlaspack.encode.records import Encoded, PageFile
from atlaspack.imaging.page_checksum import checksum_of_encoded, checksum_of_file
from atlaspack.imaging.seal import sealed
from atlaspack.imaging.signature import is_as_written
from atlaspack.store.lock import LossyFile
from atlaspack.util.files import relative_path

_ENCODING_SETTINGS = {"effort", "indexed", "colors", "palette", "alpha", "quality"}


class EncodedPages(NamedTuple):
    # The pages, then those of each companion; each image is followed by its textures.
    files: list[PageFile]  # without their pixels, unless a preview shows them
    outputs: list[Output]  # one for each


def encode_page_files(
    drawn: Drawn, scale: float, disk: OutputsOnDisk, spool: Spool, inputs: Inputs, run: RunOptions
) -> EncodedPages:
    settings, count = inputs.settings, drawn.batch_count
    is_shown = scale == settings.shown_scale and bool(run.preview or run.mode == "preview")

    def finished(files: list[PageFile], run: RunOptions) -> list[tuple[PageFile, Output]]:
        return [
            (file, page)
            if is_shown
            else (_without_pixels(file), spool.keep(page, run.writes and page.is_new))
            for file, page in zip(files, _encoded(files, scale, disk, inputs, run), strict=True)
        ]

    if count > 1:  # the stages take turns, and one bar shows them all
        run.progress.stage("pages")
    done = []
    for number in range(count):
        progress = run.progress.part(number, count) if count > 1 else run.progress
        done += finished(next(drawn.batches), run._replace(progress=progress))
        progress.advance(1, 1)
    done.sort(key=lambda pair: ("", *settings.companions).index(pair[0].companion))
    return EncodedPages(files=[file for file, _ in done], outputs=[page for _, page in done])


def _without_pixels(file: PageFile) -> PageFile:
    return file._replace(drawing=file.drawing._replace(tiles=[], old=None), old_data=None)


def _encoded(
    files: list[PageFile], scale: float, disk: OutputsOnDisk, inputs: Inputs, run: RunOptions
) -> list[Output]:
    settings = inputs.settings
    run.progress.stage("compare")
    outputs = {file.path: _as_on_disk(file, disk, inputs, run) for file in files}
    run.progress.stage("encode")
    if run.writes or (run.mode == "preview" and scale == settings.shown_scale):
        stale = [file for file in files if run.force or _needs_encoding(outputs[file.path], inputs)]
        encoded = encode_pages(stale, settings, run.workers, run.progress)
        for file in stale:
            outputs[file.path] = _with_data(outputs[file.path], file, encoded[file.path], disk, settings)
    return [
        page._replace(image_bytes=len(page.data)) if image_format_of(page.data) else page
        for page in outputs.values()
    ]


def _as_on_disk(file: PageFile, disk: OutputsOnDisk, inputs: Inputs, run: RunOptions) -> Output:
    """With no data, unless the file on disk shows the page."""
    old = disk.get(file.path)
    lossy = _locked_lossy_file(file, old, inputs) if old and file.format.is_lossy else None
    data = old.read() if old else b""
    if not (old and (lossy if file.format.is_lossy else shows_page(data, file))):
        return Output(path=file.path, is_page=True, data=b"", change=disk.why_stale(file.path), is_new=True)
    return Output(
        path=file.path,
        is_page=True,
        data=data,
        digest=old.digest,
        change=None,
        is_new=False,
        lossy=lossy,
        pixels=_checksum_on_disk(file, old, inputs) if run.writes else "",
    )


def _needs_encoding(page: Output, inputs: Inputs) -> bool:
    """A page that shows the right pixels is kept, unless other settings could give it other bytes.

    If an optimiser has been over it, that is only taken to be so for the settings that are about bytes.
    """
    if page.is_new or page.lossy:
        return page.is_new
    changed = {change.subject for change in inputs.setting_changes}
    return bool(changed if is_as_written(page.data) else changed & _ENCODING_SETTINGS)


def _with_data(page: Output, file: PageFile, new: Encoded, disk: OutputsOnDisk, settings: Settings) -> Output:
    lock = relative_path(settings.lock_path, settings.page_folder)
    data = (
        new.data if file.format.texture else sealed(new.data, "" if lock == f"{settings.name}.lock" else lock)
    )
    lossy = LossyFile(digest=file.digest, loss=new.loss) if file.format.is_lossy else None
    # Without its lock a lossy file counts as stale, and may turn out to be the same.
    old, digest = disk.get(file.path), output_digest(data)
    return page._replace(
        data=data,
        digest=digest,
        is_new=not old or digest != old.digest,
        lossy=lossy,
        pixels="" if lossy else checksum_of_encoded(data, file.drawing),
    )


def _checksum_on_disk(file: PageFile, old: FileOnDisk, inputs: Inputs) -> str:
    if file.format.is_lossy:
        return ""
    lock = inputs.last_build.lock
    known = lock.pixels.get(inputs.name_in_lock(file.path)) if lock and old.is_intact else None
    return known or checksum_of_file(old.read(), file.drawing.is_data)


def _locked_lossy_file(file: PageFile, old: FileOnDisk, inputs: Inputs) -> LossyFile | None:
    """What the lock says of the file, if it is unchanged and was made of the same pixels in the same way."""
    name = inputs.name_in_lock(file.path)
    for lock in inputs.last_build.locks:
        lossy = lock.lossy.get(name)
        if lossy and lossy.digest == file.digest and lock.outputs.get(name) == old.digest:
            return lossy
    return None
