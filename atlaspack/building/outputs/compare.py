"""Comparing the files that a build would write with those on disk."""

from collections.abc import Collection
from pathlib import Path

from atlaspack.building.inputs import Inputs
from atlaspack.building.rebuild.disk import FileOnDisk, OutputsOnDisk
from atlaspack.building.rebuild.up_to_date import intact_outputs, output_digest
from atlaspack.building.records import DrawnPages, Output, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.encode.compare import shows_page
from atlaspack.encode.records import Encoded, PageFile
from atlaspack.errors import AtlasError
from atlaspack.export.texts import TextFile
from atlaspack.imaging.page_checksum import checksum_of_encoded, checksum_of_file
from atlaspack.imaging.seal import sealed
from atlaspack.imaging.signature import is_as_written
from atlaspack.store.changes import Change
from atlaspack.store.lock import LossyFile
from atlaspack.util.files import relative_path, with_lf

_ENCODING_SETTINGS = {"effort", "indexed", "colors", "palette", "alpha", "quality"}


def compare_pages(
    files: list[PageFile], kept: Collection[Path], disk: OutputsOnDisk, inputs: Inputs, run: RunOptions
) -> tuple[list[Output], list[PageFile]]:
    """The pages as they are on disk, and the files to encode. `kept` are known to be right."""
    changed = {change.subject for change in inputs.setting_changes}
    is_trusted = run.is_preview and not (run.force or run.full) and intact_outputs(inputs) is not None
    outputs, to_encode = [], []
    for file in files:
        old = disk.get(file.path)
        lossy = _locked_lossy_file(file, old, inputs) if old and file.format.is_lossy else None
        is_known = is_trusted or file.path in kept
        if old and (lossy if file.format.is_lossy else is_known or shows_page(old.data, file)):
            output = Output(
                path=file.path,
                is_page=True,
                data=old.data,
                digest=old.digest,
                change=None,
                is_new=False,
                lossy=lossy,
                pixels=_checksum_on_disk(file, old, inputs) if run.writes else "",
            )
        else:
            output = Output(
                path=file.path, is_page=True, data=b"", change=_why_stale(file.path, old), is_new=True
            )
        outputs.append(output)
        # A page that shows the right pixels is kept, unless other settings could give it other bytes. If an
        # optimiser has been over it, that is only taken to be so for the settings that are about bytes.
        is_suspect = not lossy and (
            changed if old and is_as_written(old.data) else changed & _ENCODING_SETTINGS
        )
        if run.encodes and (output.is_new or run.force or is_suspect):
            to_encode.append(file)
    return outputs, to_encode


def with_encoded(
    files: list[PageFile],
    pages: list[Output],
    disk: OutputsOnDisk,
    encoded: dict[Path, Encoded],
    settings: Settings,
) -> list[Output]:
    lock = relative_path(settings.lock_path, settings.page_folder)
    lock = "" if lock == f"{settings.name}.lock" else lock
    outputs = []
    for file, page in zip(files, pages, strict=True):
        if new := encoded.get(file.path):
            lossy = LossyFile(digest=file.digest, loss=new.loss) if file.format.is_lossy else None
            data = new.data if file.format.texture else sealed(new.data, lock)
            pixels = "" if lossy else checksum_of_encoded(data, file.drawing)
            # Without its lock a lossy file counts as stale, and may then turn out to be the same.
            old = disk.get(file.path)
            is_new = not old or data != old.data
            page = page._replace(data=data, digest="", is_new=is_new, lossy=lossy, pixels=pixels)
        outputs.append(page)
    return outputs


def with_input_digests(pages: list[Output], drawn: DrawnPages) -> list[Output]:
    return [page._replace(lossy=drawn.inputs.get(page.path, page.lossy)) for page in pages]


def _checksum_on_disk(file: PageFile, old: FileOnDisk, inputs: Inputs) -> str:
    if file.format.is_lossy:
        return ""
    lock = inputs.last_build.lock
    known = lock.pixels.get(inputs.name_in_lock(file.path)) if lock and old.is_intact else None
    return known or checksum_of_file(old.data, file.drawing.is_data)


def _locked_lossy_file(file: PageFile, old: FileOnDisk, inputs: Inputs) -> LossyFile | None:
    """What the lock says of the file, if it is unchanged and was made of the same pixels in the same way."""
    name = inputs.name_in_lock(file.path)
    for lock in inputs.last_build.locks:
        lossy = lock.lossy.get(name)
        if lossy and lossy.digest == file.digest and lock.outputs.get(name) == old.digest:
            return lossy
    return None


def compare_texts(texts: list[TextFile], disk: OutputsOnDisk) -> list[Output]:
    return [_compared_text(file, disk) for file in texts]


def _compared_text(file: TextFile, disk: OutputsOnDisk) -> Output:
    data, old = _as_utf8(file), disk.get(file.path)
    output = Output(path=file.path, is_page=False, data=data, change=None, is_new=False)
    if old and (old.data == data or with_lf(old.data) == with_lf(data)):
        return output._replace(digest=old.digest)
    if old and file.format.editor and old.digest not in (built := disk.built_digests(file.path)):
        saved = with_lf(old.data).decode("utf-8-sig", errors="replace")
        is_edit_of = file.format.is_edit_of
        if is_edit_of and built == {output_digest(data)} and is_edit_of(saved, file.text):
            return output  # the lock keeps the hash of our text, so the next build also knows of the edits
        output = output._replace(edited_in=file.format.editor)
    return output._replace(change=_why_stale(file.path, old), is_new=True)


def _as_utf8(file: TextFile) -> bytes:
    try:
        return file.text.encode()
    except UnicodeEncodeError as error:
        excerpt = file.text[max(0, error.start - 30) : error.end + 30]
        raise AtlasError(
            f"{file.path}: cannot hold {excerpt!a}, which is not valid UTF-8; rename it"
        ) from None


def _why_stale(path: Path, old: FileOnDisk | None) -> Change:
    if old is None:
        return Change("missing", str(path))
    if old.locked_digest and not old.is_intact:
        return Change("altered", str(path), "changed since it was built")
    return Change("outdated", str(path))
