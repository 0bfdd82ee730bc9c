"""The settings in the packer's terms: what sizes a page may have, and which frames fit none."""

from math import lcm

from atlaspack.building.layout.spacing import alignment_of, slots_of, spacing_of
from atlaspack.building.settings import find_obstacle
from atlaspack.config.settings import Settings
from atlaspack.encode.formats import page_format_of
from atlaspack.encode.textures.table import ENCODINGS
from atlaspack.errors import MAX_SIDE, AtlasError
from atlaspack.pack.problem import PageRules, fits
from atlaspack.records import DecodedFrames, FrameSource, Sprite
from atlaspack.util.geometry import Size, round_up


def page_rules_of(settings: Settings, ring: int = 0) -> PageRules:
    """An unaligned sprite's ring lies outside its slot, so it needs a border."""
    wanted, align = settings.size or settings.max_size, alignment_of(settings)
    # WebGL refuses a texture of 4 x 4 blocks that ends inside one.
    has_small_blocks = any(ENCODINGS[texture.encoding].block == 4 for texture in settings.textures)
    rules = PageRules(
        largest=wanted,
        power_of_two=settings.power_of_two,
        square=settings.square,
        multiple=lcm(settings.multiple_of, align, 4 if has_small_blocks else 1),
        padding=settings.padding if align == 1 else 0,
        border=round_up(settings.border, align),
    )
    w, h = map(rules.side_down, wanted)
    largest = Size(min(w, h), min(w, h)) if settings.square else Size(w, h)
    flags = "--power-of-two, --square or --multiple-of"
    if rules.multiple != settings.multiple_of:
        flags += f" (with --align, --texture and --mip-levels, sides are multiples of {rules.multiple})"
    if settings.power_of_two and settings.multiple_of.bit_count() > 1:
        raise AtlasError(f"no power of two is a multiple of {settings.multiple_of}; leave out one of the two")
    if settings.power_of_two and align.bit_count() > 1:
        raise AtlasError(
            f"no power of two is a multiple of {align}, to which --align or the blocks of --texture align "
            "the pages; leave out --power-of-two, or choose blocks of 4 or 8"
        )
    if settings.size and largest != settings.size:
        sides = [max(wanted)] * 2 if settings.square else wanted
        larger = Size(*map(rules.side_up, sides))
        raise AtlasError(
            f"--size {settings.size} does not meet {flags}; the nearest are {largest} and {larger}"
        )
    if min(largest) <= 2 * rules.border:
        border_text = f"a --border of {settings.border}"
        if rules.border != settings.border:
            border_text += f", which --align, --texture and --mip-levels round up to {rules.border}"
        cause = border_text if min(largest) else flags
        raise AtlasError(f"a page of at most {wanted} has no room left after {cause}; make it larger")
    border = max(rules.border, ring) if align == 1 else rules.border
    return rules._replace(largest=largest, is_fixed=settings.size is not None, border=border)


def too_large_frames(decoded: DecodedFrames, settings: Settings) -> list[str]:
    """A problem for each frame that fits no page."""
    rules = page_rules_of(settings)
    room = rules.room(rules.largest)
    longest = max([max(sprite.size) + 2 * sprite.extrude for sprite in decoded.sprites], default=0)
    if spacing_of(settings).padded(longest) <= min(room):
        return []
    sizes = slots_of(decoded.sprites, settings, room).sizes
    too_large = {index for index, size in enumerate(sizes) if not fits(size, room)}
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
    if margin := 2 * (sprite.extrude + rules.border):
        size += f", and needs {margin} px more for --extrude and --border"
    way_out = f"raise {size_flag(settings)}"
    room = rules.room(rules.largest)
    (if_rotated,) = slots_of([sprite], settings._replace(rotate=True), room).sizes
    if fits(if_rotated, room) and not find_obstacle(settings, "rotation"):
        way_out += ", allow --rotate"
    return (
        f"{frame.source.file.path}{frame.part}: is {size}, but pages are at most {rules.largest}; "
        f"{way_out} or shrink it"
    )
