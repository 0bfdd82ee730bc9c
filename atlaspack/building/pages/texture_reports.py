"""What each texture costs on the GPU, and what it has lost."""

from atlaspack.building.records import Output, TextureReport
from atlaspack.encode.records import PageFile
from atlaspack.encode.textures.table import texture_memory
from atlaspack.records import Atlas
from atlaspack.util.geometry import Rect


def texture_reports(files: list[PageFile], pages: list[Output], atlas: Atlas) -> list[TextureReport]:
    return [
        TextureReport(
            path=file.path,
            memory=texture_memory(file.format.texture.encoding, file.drawing.size, atlas.has_mipmaps),
            psnr=loss.psnr,
            worst=tuple(
                (name, psnr) for area, psnr in loss.worst if (name := _frame_in(area, file.page, atlas))
            ),
        )
        for file, output in zip(files, pages, strict=True)
        if file.format.texture and output.lossy and (loss := output.lossy.loss)
    ]


def _frame_in(area: Rect, page: int, atlas: Atlas) -> str | None:
    for frame in atlas.frames.values():
        for piece in frame.pieces if frame.image == page else ():
            if 0 <= piece.rectangle.x - area.x < area.w and 0 <= piece.rectangle.y - area.y < area.h:
                return frame.name
    return None
