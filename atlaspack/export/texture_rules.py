"""All formats share one set of textures, so their alpha and row order must suit every chosen engine."""

from collections.abc import Iterator
from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.config.values import TextureChoice
from atlaspack.errors import AtlasWarning
from atlaspack.export.formats import format_named
from atlaspack.export.textures import TextureSupport


class TextureTerms(NamedTuple):
    alpha: str | None  # the setting texture_alpha, as it will act
    notes: list[str]
    problems: list[str]


def loaded_textures(support: TextureSupport | None, settings: Settings) -> tuple[TextureChoice, ...]:
    """Those of the build that a format names, in the user's order."""
    if not support:
        return ()
    has_whole_blocks = not settings.mip_levels and (settings.align or 8) % 8 == 0
    return tuple(
        choice
        for choice in settings.textures
        if choice in support.loads and (has_whole_blocks or choice not in support.whole_blocks_only)
    )


def texture_terms(settings: Settings) -> TextureTerms:
    if not settings.textures:
        return TextureTerms(alpha=settings.texture_alpha, notes=[], problems=[])
    supports = _supports(settings)
    notes = [f"the {name} format leaves out textures" for name, support in supports.items() if not support]
    engines = []
    for name, support in supports.items():
        if support and support.engine and (loaded := loaded_textures(support, settings)):
            engines.append(support)
            if left_out := [str(choice) for choice in settings.textures if choice not in loaded]:
                notes.append(
                    f"the {name} format leaves out {', '.join(left_out)}, which its engine cannot load"
                )
    problems = [
        f"{support.engine} would draw flipped textures upside down; leave out --texture-flip, or build a "
        "separate atlas for the engine that needs it"
        for support in engines
        if settings.texture_flip and not support.draws_flipped
    ]
    notes += [support.flip_note for support in engines if support.flip_note]

    of_pages = "premultiplied" if settings.alpha == "premultiply" else "straight"
    # Where the game says what the alpha is, it expects that of the pages unless the user chose otherwise.
    needs = {support.alpha or of_pages: support.engine for support in engines}
    alpha = settings.texture_alpha
    if not alpha and len(needs) > 1:
        problems.append(
            f"{needs['straight']} needs textures with straight alpha, and {needs['premultiplied']} with "
            "premultiplied; build an atlas for each, or choose with --texture-alpha"
        )
    elif not alpha and needs and of_pages not in needs:
        ((alpha, engine),) = needs.items()
        notes.append(f"the textures have {alpha} alpha, which {engine} needs; the pages do not")
    return TextureTerms(alpha=alpha, notes=notes, problems=problems)


def texture_warnings(settings: Settings) -> Iterator[AtlasWarning]:
    alpha = "premultiplied" if settings.has_premultiplied_textures else "straight"
    for name, support in _supports(settings).items():
        if not (support and support.engine and settings.textures):
            continue
        if not loaded_textures(support, settings):
            usable = loaded_textures(support, settings._replace(textures=support.loads))
            yield AtlasWarning(
                "texture",
                f"{support.engine} loads none of these textures, so the {name} format names only the pages; "
                f"give --texture one of {', '.join(map(str, usable))}",
            )
        elif support.alpha and support.alpha != alpha:
            yield AtlasWarning(
                "texture",
                f"{support.engine} takes textures for {support.alpha}, so it will draw translucent pixels "
                f"wrongly; leave out --texture-alpha {alpha}",
            )


def _supports(settings: Settings) -> dict[str, TextureSupport | None]:
    return {choice.name: format_named(choice.name).textures for choice in settings.formats}
