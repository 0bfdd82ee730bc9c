"""Each page as a browser can show it: from its own file, and from each of its textures."""

from base64 import b64encode
from typing import Any

from PIL import Image

from atlaspack import lazy
from atlaspack.building.records import BuiltScale, RunOptions
from atlaspack.config.settings import Settings
from atlaspack.encode import png
from atlaspack.encode.formats import PNG, image_format_of
from atlaspack.encode.texture_files import options_for, require_encoders
from atlaspack.imaging.drawing import Drawing, Tile
from atlaspack.util.geometry import Size


def page_images(built: BuiltScale, settings: Settings, run: RunOptions) -> list[dict[str, Any]]:
    """For the payload: the pages in order, then their companions. The encodings begin with its own file."""
    require_encoders(settings)  # the same libraries decode
    contents = {output.path: output.data for output in built.outputs}
    reports = {report.path: report for report in built.textures}
    images: list[dict[str, Any]] = []
    for file in built.page_files:
        data = contents[file.path]
        if file.format.texture:
            report = reports[file.path]
            memory, worst = report.memory, report.worst
            error = "exact" if report.psnr is None else f"{report.psnr:.1f} dB"
            url = png_url(lazy.texture.decode_texture(data, options_for(file, settings)), run)
        else:
            memory, worst = 4 * file.drawing.size.area, ()
            error = "lossy" if file.format.is_lossy else ""
            # A lossy page is never premultiplied, so it is always shown from the very file that ships.
            is_premultiplied = built.atlas.premultiplied and not file.companion
            url = png_url(_with_straight_alpha(file.drawing), run) if is_premultiplied else data_url(data)
            original = png_url(file.drawing.draw_rgba(), run) if file.format.is_lossy else None
            images.append({"page": file.page, "encodings": [], "original": original})
        encoding = {
            "label": file.format.name,  # the same for every page, such as "PNG" or "bc7.ktx"
            "file": file.path.name,
            "fileSize": len(data),
            "memory": memory,  # bytes on the GPU
            "error": error,
            "worst": worst,  # the frames that lost most, with their own PSNR
            "url": url,
        }
        images[-1]["encodings"].append(encoding)
    return images


def _with_straight_alpha(page: Drawing) -> Image.Image:
    """A browser takes every image to have straight alpha."""
    return Image.frombytes("RGBa", page.size, page.draw_rgba().tobytes()).convert("RGBA")


def png_url(image: Image.Image, run: RunOptions) -> str:
    size, pixels = Size(*image.size), image.tobytes()
    drawing = Drawing(size=size, tiles=[Tile(x=0, y=0, size=size, pixels=pixels)])
    return data_url(png.png_files([drawing], "fast", run.workers, run.progress)[0])


def data_url(image: bytes) -> str:
    return f"data:image/{(image_format_of(image) or PNG).extension};base64,{b64encode(image).decode()}"
