"""Each page as a browser can show it: from its own file, and from each of its textures."""

from typing import NamedTuple

from PIL import Image

from atlaspack.building.records import BuiltScale, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.encode import png
from atlaspack.encode.records import PageFile
from atlaspack.encode.textures.texture import decode_texture, require_encoders
from atlaspack.imaging.drawing import Drawing, Tile
from atlaspack.imaging.readers import read_steps
from atlaspack.util.geometry import Size


class Encoding(NamedTuple):
    """One way in which a page is stored."""

    label: str  # the same for every page, such as "PNG" or "bc7.ktx"
    file: str
    file_size: int
    memory: int  # bytes on the GPU
    is_lossy: bool
    shown: bytes  # a file that a browser can show, with straight alpha
    psnr: float | None = None  # only measured for a texture
    worst: tuple[tuple[str, float], ...] = ()  # the frames that lost most, with their own PSNR


class PageImage(NamedTuple):
    """A page, or one of its companions."""

    page: int
    encodings: list[Encoding]  # its own file, then its textures
    original: bytes | None  # the page as it was drawn, if its own file is lossy


def page_images(built: BuiltScale, settings: Settings, run: RunOptions) -> list[PageImage]:
    """The pages in order, then their companions."""
    require_encoders(texture.encoding for texture in settings.textures)  # the same libraries decode
    contents = {output.path: output.data for output in built.outputs}
    reports = {report.path: report for report in built.textures}
    images: list[PageImage] = []
    for file in built.page_files:
        data = contents[file.path]
        if not file.format.texture:
            is_premultiplied = built.atlas.premultiplied and not file.companion
            images.append(_page_image(file, data, is_premultiplied, run))
            continue
        report = reports[file.path]
        texture = Encoding(
            label=file.format.name,
            file=file.path.name,
            file_size=len(data),
            memory=report.memory,
            is_lossy=report.psnr is not None,
            shown=_as_png(decode_texture(data), run),
            psnr=report.psnr,
            worst=report.worst,
        )
        images[-1].encodings.append(texture)
    return images


def _page_image(file: PageFile, data: bytes, is_premultiplied: bool, run: RunOptions) -> PageImage:
    is_lossy = file.format.is_lossy
    shown = _as_png(next(read_steps(data)), run, is_premultiplied) if is_premultiplied else data
    own = Encoding(
        label=file.format.name,
        file=file.path.name,
        file_size=len(data),
        memory=4 * file.drawing.size.area,
        is_lossy=is_lossy,
        shown=shown,
    )
    original = _as_png(file.drawing.draw_rgba(), run, is_premultiplied) if is_lossy else None
    return PageImage(page=file.page, encodings=[own], original=original)


def _as_png(image: Image.Image, run: RunOptions, is_premultiplied: bool = False) -> bytes:
    """A browser takes every image to have straight alpha."""
    size, pixels = Size(*image.size), image.tobytes()
    if is_premultiplied:
        pixels = Image.frombytes("RGBa", size, pixels).convert("RGBA").tobytes()
    drawing = Drawing(size=size, tiles=[Tile(x=0, y=0, size=size, pixels=pixels)])
    return png.png_files([drawing], "fast", run.workers, run.progress)[0]
