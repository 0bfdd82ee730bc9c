"""Page files to textures, with what each has lost."""

from importlib.util import find_spec

from atlaspack import lazy
from atlaspack.config.settings import Settings
from atlaspack.encode.records import Encoded, PageFile
from atlaspack.encode.textures.table import ENCODINGS, TextureOptions
from atlaspack.records import Loss
from atlaspack.util.extras import missing_extra
from atlaspack.util.geometry import Rect
from atlaspack.util.progress import Progress

_WORST_KEPT = 3
_PACKAGE_OF_MODULE = {"ispc_texcomp": "ispc-texcomp", "astc_encoder": "astc-encoder-py"}


def encode(files: list[PageFile], settings: Settings, workers: int, progress: Progress) -> list[Encoded]:
    require_encoders(settings)
    return [
        _encode(file, settings, workers, progress.part(number, len(files)))
        for number, file in enumerate(files)
    ]


def require_encoders(settings: Settings) -> None:
    missing = [
        (encoding, _PACKAGE_OF_MODULE.get(module, module))
        for encoding, _ in settings.textures
        for module in ENCODINGS[encoding].modules
        if not find_spec(module)
    ]
    if missing:
        encodings, packages = map(dict.fromkeys, zip(*missing, strict=True))
        raise missing_extra(f"textures in {', '.join(encodings)}", "textures", packages)


def options_for(file: PageFile, settings: Settings) -> TextureOptions:
    assert file.format.texture
    is_data = file.drawing.is_data
    return TextureOptions(
        encoding=file.format.texture.encoding,
        container=file.format.texture.container,
        effort=settings.effort,
        mipmaps=settings.mip_levels > 0,
        flip=settings.texture_flip,
        page_is_premultiplied=settings.alpha == "premultiply" and not is_data,
        premultiplied=settings.has_premultiplied_textures and not is_data,
        is_data=is_data,
        is_plain=file.format.texture in settings.plain_textures,
    )


def _encode(file: PageFile, settings: Settings, workers: int, progress: Progress) -> Encoded:
    page = file.drawing.loaded(workers)
    areas = [Rect(tile.x, tile.y, *tile.size).clipped(page.size) for tile in page.tiles]
    options = options_for(file, settings)
    texture = lazy.texture.encode_texture(page, options, areas, workers, progress, file.old_data)
    losses = sorted(
        (error.psnr, area)
        for error, area in zip(texture.area_errors, areas, strict=True)
        if error.psnr is not None
    )
    psnr = texture.error.psnr
    worst = tuple((area, round(psnr, 1)) for psnr, area in losses[:_WORST_KEPT])
    return Encoded(data=texture.data, loss=Loss(psnr=psnr and round(psnr, 1), worst=worst))
