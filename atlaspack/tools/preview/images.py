"""Each page as a browser can show it: from its own file, and from each of its textures."""

from typing import NamedTuple

from PIL import Image

from atlaspack import lazy
from atlaspack.building.records import BuiltScale, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.encode import png
from atlaspack.encode.records import PageFile
from atlaspack.encode.texture_files import options_for, require_encoders
from atlaspack.imaging.drawing import Drawing, Tile
from atlaspack.util.geometry import Size


class Encoding(NamedTuple):
    """One way in which a page is stored."""

    label: str  # the same for every page, such as "PNG" or "bc7.ktx"
    file: str
    file_size: int
    memory: int  # bytes on the GPU
    error: str  # for people, such as "41.3 dB"; empty if the file is simply the page
    shown: bytes  # a file that a browser can show, with straight alpha
    worst: tuple[tuple[str, float], ...] = ()  # the frames that lost most, with their own PSNR


class PageImage(NamedTuple):
    """A page, or one of its companions."""

    page: int
    encodings: list[Encoding]  # its own file, then its textures
    original: bytes | None  # the page as it was drawn, if its own file is lossy


def page_images(built: BuiltScale, settings: Settings, run: RunOptions) -> list[PageImage]:
    """The pages in order, then their companions."""
    require_encoders(settings)  # the same libraries decode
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
            error="exact" if report.psnr is None else f"{report.psnr:.1f} dB",
            shown=_as_png(lazy.texture.decode_texture(data, options_for(file, settings)), run),
            worst=report.worst,
        )
        images[-1].encodings.append(texture)
    return images


def _page_image(file: PageFile, data: bytes, is_premultiplied: bool, run: RunOptions) -> PageImage:
    is_lossy = file.format.is_lossy
    # A lossy page is never premultiplied, so it is always shown from the very file that ships.
    shown = _as_png(_with_straight_alpha(file.drawing), run) if is_premultiplied else data
    own = Encoding(
        label=file.format.name,
        file=file.path.name,
        file_size=len(data),
        memory=4 * file.drawing.size.area,
        error="lossy" if is_lossy else "",
        shown=shown,
    )
    original = _as_png(file.drawing.draw_rgba(), run) if is_lossy else None
    return PageImage(page=file.page, encodings=[own], original=original)


def _with_straight_alpha(page: Drawing) -> Image.Image:
    """A browser takes every image to have straight alpha."""
    return Image.frombytes("RGBa", page.size, page.draw_rgba().tobytes()).convert("RGBA")


def _as_png(image: Image.Image, run: RunOptions) -> bytes:
    size, pixels = Size(*image.size), image.tobytes()
    drawing = Drawing(size=size, tiles=[Tile(x=0, y=0, size=size, pixels=pixels)])
    return png.png_files([drawing], "fast", run.workers, run.progress)[0]
