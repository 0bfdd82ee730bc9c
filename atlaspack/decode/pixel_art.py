"""Telling pixel art from painted art, so that each is enlarged as it should be."""

from collections import Counter
from functools import partial
from itertools import accumulate

from PIL import Image, ImageChops, ImageFilter

from atlaspack.decode.trim import FileFrames, by_file, pictures_of
from atlaspack.errors import AtlasError
from atlaspack.records import FrameSource, Plan
from atlaspack.util.groups import joined_labels
from atlaspack.util.parallel import map_in_processes
from atlaspack.util.progress import SILENT

_MOST_COLORS = 256
_FLAT_ALPHAS = 2  # as of a shadow and a ghost; an anti-aliased outline takes more
_SMALL_PALETTE = 32
_SECONDS_A_FRAME = 400e-6


def with_pixel_art_marked(plan: Plan, scale: float, workers: int) -> list[FrameSource]:
    """The frames of a sequence, or of one file, are all marked or none is, as most of them look."""
    frames = plan.frame_sources
    files = [own for own in by_file(frames) if _is_enlarged_whole(frames[own[0]], scale)]
    vote = partial(_votes_of_file, scale=scale)
    seconds = sum(map(len, files)) * _SECONDS_A_FRAME
    counted = map_in_processes(vote, [[frames[n] for n in own] for own in files], workers, seconds, SILENT)
    if not any(votes > 0 for votes in counted):
        return frames
    sequences = [[plan.frames[step.frame].source_index for step in s.steps] for s in plan.sequences]
    family = joined_labels(len(frames), files + sequences)
    votes: Counter[int] = Counter()
    for own, count in zip(files, counted, strict=True):
        votes[family[own[0]]] += count
    marked = {n for own in files if votes[family[own[0]]] > 0 for n in own}
    return [frame._replace(is_pixel_art=True) if n in marked else frame for n, frame in enumerate(frames)]


def is_pixel_art(image: Image.Image) -> bool:
    """It has a palette and hard edges: no gradients, and no anti-aliasing, which adds many rare colours."""
    image = Image.alpha_composite(Image.new("RGBA", image.size), image)  # hidden colours do not count
    colors = image.getcolors(_MOST_COLORS + 1)
    if colors is None or _has_soft_outline(image.getchannel("A")):
        return False
    if len(colors) > _SMALL_PALETTE / 2 and _is_mostly_gradients(image.convert("L")):
        return False
    covered = list(accumulate(sorted((n for n, color in colors if color[3]), reverse=True)))  # type: ignore[index]
    common = sum(pixels < 0.9 * covered[-1] for pixels in covered) + 1
    return len(covered) <= max(_SMALL_PALETTE, 5 * common)


def _has_soft_outline(alpha: Image.Image) -> bool:
    """Whether most pixels that touch transparent ones are translucent, to several degrees."""
    outside = alpha.point(lambda value: 255 * (value == 0)).filter(ImageFilter.MaxFilter(3))
    _, *translucent, opaque = alpha.histogram(outside)
    return sum(translucent) > opaque and sum(map(bool, translucent)) > _FLAT_ALPHAS


def _is_mostly_gradients(grey: Image.Image) -> bool:
    """Whether most pixels that differ from a neighbour lie halfway between that one and the opposite one."""
    smooth = differing = 0
    for x, y in ((1, 0), (0, 1)):
        before, after = ImageChops.offset(grey, x, y), ImageChops.offset(grey, -x, -y)
        differs = ImageChops.difference(grey, before).point(lambda step: 255 * (step > 0))
        off_the_middle = ImageChops.difference(grey, ImageChops.add(before, after, 2)).histogram(differs)
        smooth, differing = smooth + sum(off_the_middle[:3]), differing + sum(off_the_middle)
    return 2 * smooth > differing


def _is_enlarged_whole(frame: FrameSource, scale: float) -> bool:
    times = round(frame.enlargement_at(scale), 6)
    return times > 1 and times % 1 == 0


def _votes_of_file(frames: list[FrameSource], scale: float) -> int:
    """One for each frame of pixel art, and one against for each other frame that is not blank."""
    votes = 0
    try:
        for frame, _, canvas, _ in pictures_of(FileFrames(frames, wanted=frames), scale, to_srgb=False):
            image = canvas.cut_out(frame)
            if canvas.zoom == 1 and image.getbbox():  # vector art is drawn at its new size
                votes += 1 if is_pixel_art(image) else -1
    except (AtlasError, MemoryError):  # decoding meets the same error, and reports it
        return 0
    return votes
