"""The refusals that all readers share."""

from atlaspack.errors import MAX_FRAMES_IN_FILE, MAX_SIDE, AtlasError

MAX_GROUP_DEPTH = 64
MAX_PIXELS_HELD = 2 * MAX_SIDE * MAX_SIDE  # the largest canvas, and one layer of that size


def damaged(kind: str, fault: str) -> AtlasError:
    return AtlasError(f"this {kind} file is damaged or cut off: {fault}; restore it or export it again")


def unsupported(kind: str, feature: str) -> AtlasError:
    return AtlasError(f"this {kind} file uses {feature}, which atlaspack does not read; export it as PNG")


def check_size(kind: str, width: int, height: int, what: str = "the image") -> None:
    if width < 1 or height < 1:
        raise damaged(kind, f"{what} is {width}x{height} px")
    if width > MAX_SIDE or height > MAX_SIDE:
        raise AtlasError(
            f"{what} is {width}x{height} px, over the limit of {MAX_SIDE:,} px a side; split or shrink it"
        )


def check_step_count(kind: str, count: int) -> None:
    if count < 1:
        raise damaged(kind, "it holds no frame")
    if count > MAX_FRAMES_IN_FILE:
        raise AtlasError(
            f"the file has at least {count:,} frames, over the limit of {MAX_FRAMES_IN_FILE:,} in one file; "
            "split it"
        )


def check_length(kind: str, what: str, found: int, needed: int) -> None:
    if found < needed:
        raise damaged(kind, f"{what} has {max(found, 0):,} of its {needed:,} bytes")


def check_pixels_held(pixels: int, way_out: str) -> None:
    if pixels > MAX_PIXELS_HELD:
        raise AtlasError(
            f"drawing it would hold {pixels:,} pixels at once, over the limit of {MAX_PIXELS_HELD:,}; "
            f"{way_out}"
        )


def check_group_depth(depth: int) -> None:
    if depth > MAX_GROUP_DEPTH:
        raise AtlasError(f"its groups are nested over the limit of {MAX_GROUP_DEPTH} deep; flatten some")
