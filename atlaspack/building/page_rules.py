"""The settings in the packer's terms: what sizes a page may have, and how much room a sprite takes."""

from atlaspack.building.effective import find_obstacle
from atlaspack.config.settings import Settings
from atlaspack.encode.formats import page_format_of
from atlaspack.errors import MAX_SIDE, AtlasError
from atlaspack.pack.problem import PaddedSize, PageRules, fits
from atlaspack.records import DecodedFrames, FrameSource, Sprite
from atlaspack.util.geometry import Size


def page_rules_of(settings: Settings) -> PageRules:
    wanted = settings.size or settings.max_size
    rules = PageRules(
        largest=wanted,
        power_of_two=settings.power_of_two,
        square=settings.square,
        multiple=settings.multiple_of,
        padding=settings.padding,
        border=settings.border,
    )
    w, h = map(rules.side_down, wanted)
    largest = Size(min(w, h), min(w, h)) if settings.square else Size(w, h)
    if settings.power_of_two and settings.multiple_of.bit_count() > 1:
        raise AtlasError(f"no power of two is a multiple of {settings.multiple_of}; leave out one of the two")
    flags = "--power-of-two, --square or --multiple-of"
    if settings.size and largest != settings.size:
        raise AtlasError(f"--size {settings.size} does not meet {flags}; the nearest is {largest}")
    if min(largest) <= 2 * settings.border:
        cause = f"a --border of {settings.border}" if min(largest) else flags
        raise AtlasError(f"a page of at most {wanted} has no room left after {cause}; make it larger")
    return rules._replace(largest=largest, is_fixed=settings.size is not None)


def padded_sizes(sprites: list[Sprite], settings: Settings) -> list[PaddedSize]:
    sizes = []
    for sprite in sprites:
        extra = 2 * sprite.extrude + settings.padding
        sizes.append(
            (sprite.size.w + extra, sprite.size.h + extra, settings.rotate and not sprite.stays_upright)
        )
    return sizes


def too_large_frames(decoded: DecodedFrames, settings: Settings) -> list[str]:
    """A problem for each frame that fits no page."""
    rules = page_rules_of(settings)
    room, sizes = rules.room(rules.largest), padded_sizes(decoded.sprites, settings)
    too_large = {index for index, size in enumerate(sizes) if not fits(size, room)}
    if not too_large:
        return []
    return [
        _too_large(frame, decoded.sprites[piece.sprite], decoded.scale, settings)
        for frame, pieces in zip(decoded.frame_sources, decoded.pieces, strict=True)
        for piece in pieces
        if piece.sprite in too_large
    ]


def size_flag(settings: Settings) -> str:
    """The flag that limits the pages, for a message that says to raise it."""
    flag, page_format = "--size" if settings.size else "--max-size", page_format_of(settings)
    if page_format.largest_side == MAX_SIDE:
        return flag
    return f"{flag} ({page_format.name} allows {page_format.largest_side:,} px, PNG {MAX_SIDE:,})"


def _too_large(frame: FrameSource, sprite: Sprite, scale: float, settings: Settings) -> str:
    rules, size = page_rules_of(settings), str(sprite.size)
    if frame.trim:
        size += " after trimming"
    if scale != 1:
        size += f" at scale {scale}"
    if margin := 2 * (sprite.extrude + settings.border):
        size += f", and needs {margin} px more for --extrude and --border"
    way_out = f"raise {size_flag(settings)}"
    (if_rotated,) = padded_sizes([sprite], settings._replace(rotate=True))
    if fits(if_rotated, rules.room(rules.largest)) and not find_obstacle(settings, "rotation"):
        way_out += ", allow --rotate"
    return (
        f"{frame.source.file.path}{frame.part}: is {size}, but pages are at most {rules.largest}; "
        f"{way_out} or shrink it"
    )
