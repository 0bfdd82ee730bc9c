"""What the chosen formats' engines require of the pages and textures, which all of them share."""

from collections.abc import Iterator

from atlaspack.config.settings import Settings
from atlaspack.errors import AtlasWarning, refuse_unless_allowed
from atlaspack.export.base import Format
from atlaspack.export.formats import format_named
from atlaspack.export.textures import TextureSupport, loaded_textures
from atlaspack.records import is_normal_map


def suit_engines(settings: Settings) -> tuple[Settings, list[str]]:
    """Gives the textures the alpha that the engines need, and refuses what one would draw wrongly."""
    formats = _chosen_formats(settings)
    faults = [fault for name, its in formats.items() for fault in _page_faults(name, its, settings)]
    notes: list[str] = []
    if settings.textures:
        engines = [its.textures for its in formats.values() if its.textures and its.textures.engine]
        settings, notes = _with_texture_alpha(settings, engines)
        settings = settings._replace(plain_textures=tuple(one for its in engines for one in its.plain))
        notes += _textures_left_out(formats, settings)
        faults += [
            AtlasWarning("texture", text) for its in engines for text in _texture_faults(its, settings)
        ]
    refuse_unless_allowed(faults, settings.allow)
    return settings, notes


def power_of_two_reason(settings: Settings) -> str | None:
    """Why the pages' sides have to be powers of two, if they do."""
    for name, its in _chosen_formats(settings).items():
        if its.power_of_two:
            return f"the {name} format needs pages whose sides are powers of two"
        support = its.textures
        if support and support.power_of_two_mipmaps and settings.mip_levels and settings.textures:
            return f"{support.engine} loads mip levels only if the sides are powers of two"
    return None


def needs_equal_pages(settings: Settings) -> bool:
    return any(its.equal_pages for its in _chosen_formats(settings).values())


def keeps_pages(settings: Settings) -> bool:
    return any(its.keeps_pages for its in _chosen_formats(settings).values())


def error_codes(settings: Settings) -> set[str]:
    """The warnings that fail the atlas, since an engine could not show it."""
    return {code for its in _chosen_formats(settings).values() for code in its.error_codes}


def _chosen_formats(settings: Settings) -> dict[str, Format]:
    return {choice.name: format_named(choice.name) for choice in settings.formats}


def _page_faults(name: str, its: Format, settings: Settings) -> Iterator[AtlasWarning]:
    engines = f"engines that read the {name} format"
    if settings.alpha == "premultiply" and not its.premultiplied:
        yield AtlasWarning(
            "premultiplied",
            f"{engines} would draw premultiplied pages too dark; leave out --alpha premultiply",
        )
    if settings.image_format not in its.image_formats:
        yield AtlasWarning(
            "image-format", f"{engines} cannot load {settings.image_format} pages; use --image-format png"
        )


def _with_texture_alpha(settings: Settings, engines: list[TextureSupport]) -> tuple[Settings, list[str]]:
    for its in engines:
        if its.alpha and not settings.texture_alpha and loaded_textures(its, settings):
            if its.alpha == _alpha_of_pages(settings):
                break
            note = f"the textures have {its.alpha} alpha, which {its.engine} needs; the pages do not"
            return settings._replace(texture_alpha=its.alpha), [note]
    return settings, []


def _alpha_of_pages(settings: Settings) -> str:
    return "premultiplied" if settings.alpha == "premultiply" else "straight"


def _textures_left_out(formats: dict[str, Format], settings: Settings) -> Iterator[str]:
    for name, its in formats.items():
        if not its.describes_pages:
            continue
        loaded = loaded_textures(its.textures, settings)
        if not loaded:
            yield f"the {name} format leaves out textures"
        elif left_out := [str(choice) for choice in settings.textures if choice not in loaded]:
            yield f"the {name} format leaves out {', '.join(left_out)}, which its engine cannot load"


def _texture_faults(its: TextureSupport, settings: Settings) -> Iterator[str]:
    if not loaded_textures(its, settings):
        usable = ", ".join(map(str, loaded_textures(its, settings._replace(textures=its.loads))))
        yield f"{its.engine} loads none of these textures; give --texture one of {usable}"
        return
    alpha = settings.texture_alpha or _alpha_of_pages(settings)
    is_chosen = "texture_alpha" in settings.given
    # Where the game says what the alpha is, it expects that of the pages unless the user chose otherwise.
    needed = its.alpha or (alpha if is_chosen else _alpha_of_pages(settings))
    if alpha != needed:
        yield f"{its.engine} needs textures with {needed} alpha" + (
            f"; leave out --texture-alpha {alpha}"
            if is_chosen
            else f", and another engine with {alpha}; build an atlas for each"
        )
    if its.flip_by_version and "texture_flip" not in settings.given:
        yield its.flip_by_version
    if settings.texture_flip and not its.flip_by_version:
        yield f"{its.engine} would draw flipped textures upside down; leave out --texture-flip"
    if not its.with_normal_maps and any(map(is_normal_map, settings.companions)):
        yield f"{its.engine} cannot load normal maps beside textures; leave out --texture"
