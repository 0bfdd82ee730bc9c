"""The engines' requirements, in the shape in which building/settings.py takes them."""

from typing import NamedTuple

from atlaspack.config.settings import Settings
from atlaspack.export.requirements import suit_engines


class TextureTerms(NamedTuple):
    alpha: str | None
    notes: list[str]
    problems: list[str]


def texture_terms(settings: Settings) -> TextureTerms:
    settings, notes = suit_engines(settings)
    return TextureTerms(alpha=settings.texture_alpha, notes=notes, problems=[])
