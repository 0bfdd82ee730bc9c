"""The ways to cut a sheet along one axis, measured by their gutters, seams and repetition."""

from copy import copy

import numpy as np

from atlaspack.plan.sheets.guesses import LEAST_CELL, Array, Cuts

_MOST_SPACE = 10  # px of margin or spacing
_MOST_LINES = 32  # that are compared across a sheet
_TINY = 1e-6


class Axis:
    """What the columns of a picture say about cutting it from left to right."""

    def __init__(self, art: Array) -> None:
        self.art = art
        self.other: Cuts | None = None  # the cuts along the other axis, if those are known
        alpha = art[:, :, 3].copy("K")
        self.breadth, self.length = alpha.shape
        lines_drawn = np.flatnonzero(alpha.any(1))
        self.clear_sides = int(min(lines_drawn[0], self.breadth - 1 - lines_drawn[-1]))
        self.ink = alpha.sum(0, dtype=np.int32)
        self.ink_before = np.concatenate([[0], self.ink.cumsum(dtype=np.int64)])
        self.crossings = np.minimum(alpha[:, 1:], alpha[:, :-1]).sum(0, dtype=np.int32)
        drawn = np.flatnonzero(self.ink)
        self.first, self.end = int(drawn[0]), int(drawn[-1]) + 1
        self.usual_ink = self.ink[drawn].mean()
        lines = _some_lines(art, lines_drawn)
        self.changes = np.abs(np.diff(lines, axis=1)).sum((0, 2))
        self.likeness = _correlations(lines[:, : self.end])

    def beside(self, other: Cuts, compared: Array) -> "Axis":
        """Once the other axis is cut. Repetition is then looked for in `compared`."""
        axis = copy(self)
        lines = _some_lines(compared, np.flatnonzero(compared[:, :, 3].any(1)))
        axis.other, axis.likeness = other, _correlations(lines[:, : self.end])
        return axis

    def all_cuts(self) -> list[Cuts]:
        """Those with a sign in their favour, from the best down."""
        pitches = np.arange(LEAST_CELL, min(self.end, self.length // 2 + _MOST_SPACE + 1))
        spaces = {(0, 0), (self.other.margin, self.other.spacing)} if self.other else {(0, 0)}
        found = [
            self.cuts(pitch - spacing, room // pitch, margin, spacing)
            for margin, spacing in sorted(spaces)
            for room in [self.length - 2 * margin + spacing]
            for pitch in pitches[(room % pitches == 0) & (pitches >= spacing + LEAST_CELL)].tolist()
        ]
        around = self.likeness[pitches]
        peaks = pitches[(around > self.likeness[pitches - 1]) & (around >= self.likeness[pitches + 1])]
        best = peaks[self.likeness[peaks] > 0.6 * self.likeness[peaks].max(initial=0.3)][:4].tolist()
        near = {pitch + step for pitch in best for step in (-1, 0, 1) if pitch > 2 * LEAST_CELL}
        found += map(self._spaced, sorted(near.difference(cuts.pitch for cuts in found if cuts)))
        return _ranked(
            [cuts for cuts in found if cuts and (cuts.has_gutters or cuts.repeats or cuts.has_seams)],
            self.other,
        )

    def _is_square(self, cell: int, margin: int, spacing: int) -> bool:
        if self.other:
            return cell == self.other.cell
        return not (self.breadth - 2 * margin + spacing) % (cell + spacing)

    def cuts(self, cell: int, cells: int, margin: int = 0, spacing: int = 0) -> Cuts | None:
        """None if too many cells before the last drawn one are blank."""
        pitch = cell + spacing
        starts = margin + pitch * np.arange(cells)
        inks = self.ink_before[starts + cell] - self.ink_before[starts]
        drawn = int(np.flatnonzero(inks).max(initial=0)) + 1
        if inks.sum() < self.ink_before[-1] or drawn < 2 or np.count_nonzero(inks) <= 0.75 * drawn:
            return None
        at = starts[1:drawn] - 1
        crossings = self.crossings[at] / self.usual_ink
        beside = np.maximum(self.changes[at - 1], self.changes.take(at + 1, mode="clip"))
        seams = self.changes[at] / (np.maximum(beside, self.changes.mean()) + _TINY)
        likeness, reach = self.likeness[pitch], max(2, pitch // 8)
        return Cuts(
            cell=cell,
            cells=cells,
            margin=margin,
            spacing=spacing,
            slack=self.length - 2 * margin - cells * pitch + spacing,
            is_square=self._is_square(cell, margin, spacing),
            drawn=drawn,
            likeness=likeness,
            peak=likeness - self.likeness[pitch // 4 : pitch - pitch // 4 + 1].mean(),
            is_in_step=likeness >= self.likeness[pitch - reach : pitch + reach + 1].max() - 0.02,
            crossing=crossings.mean(),
            worst_crossing=crossings.max(),
            seam=np.sort(seams)[len(seams) // 3],
        )

    def _spaced(self, pitch: int) -> Cuts | None:
        """Blank margins could as well be part of the cells, so only the usual ones are tried."""
        cells = round(self.length / pitch)
        extra = self.length - cells * pitch  # two margins, less one spacing
        usual = [(extra, extra), (0, -extra), *([] if extra % 2 else [(extra // 2, 0)])]
        usual += [(extra + more, extra + 2 * more) for more in (-2, -1, 1, 2)]
        spaces = [
            (margin, spacing)
            for margin, spacing in usual
            if min(margin, spacing) >= 0
            and max(margin, spacing) <= min(_MOST_SPACE, pitch // 4)
            and (
                margin in (0, spacing, 2 * spacing)
                or not spacing
                or self._is_square(pitch - spacing, margin, spacing)
            )
            and (self.other or margin <= self.clear_sides)
        ]
        spaces.sort(key=lambda space: not self._is_square(pitch - space[1], *space))
        found = [self.cuts(pitch - spacing, cells, margin, spacing) for margin, spacing in spaces]
        found.append(self.cuts(pitch, self.length // pitch))  # a canvas that is a little too large
        found.sort(key=lambda cuts: not (cuts and cuts.is_square))
        return next((cuts for cuts in found if cuts and not cuts.worst_crossing), None)


def _some_lines(art: Array, drawn: Array) -> Array:
    lines = art[drawn[:: -(-len(drawn) // _MOST_LINES)]].astype(np.float32)
    return np.stack([lines[:, :, 0] + lines[:, :, 1], lines[:, :, 1] + lines[:, :, 2], lines[:, :, 3]], 2)


def _correlations(lines: Array) -> Array:
    """For each distance, between the picture and itself moved by that much."""
    length = lines.shape[1]
    rows = (lines - lines.mean(1, keepdims=True)).transpose(0, 2, 1).reshape(-1, length)
    size = 1 << (2 * length - 1).bit_length()
    spectrum = np.fft.rfft(rows, size)
    products = np.fft.irfft((spectrum.real**2 + spectrum.imag**2).sum(0), size)[:length]
    energy = (rows**2).sum(0, dtype=np.float64)
    both = np.sqrt(energy.cumsum()[::-1] * energy[::-1].cumsum()[::-1])
    return np.concatenate([products / (both + 1e-4 * both[0] + _TINY), np.zeros(length + 2)])


def _ranked(found: list[Cuts], other: Cuts | None) -> list[Cuts]:
    """Two frames together repeat as well as one, so the finest cuts that are nearly as good come first."""
    usual = (other.margin, other.spacing, 0) if other else (0, 0, 0)

    def merit(cuts: Cuts) -> float:
        # A sprite that walks across its cells repeats best at a distance that is a little off.
        is_usual = (cuts.margin, cuts.spacing, cuts.slack) == usual
        signs = (
            cuts.has_gutters + cuts.has_seams + 1.5 * is_usual + 1.6 * cuts.is_square - bool(cuts.slack) / 2
        )
        # Among margins that the pixels cannot tell apart, the narrow and even ones are the usual.
        signs += (0 < cuts.margin == cuts.spacing) / 2 - max(cuts.margin, cuts.spacing, 4) / 4 + 1
        return float(np.arctanh(np.clip(cuts.likeness, 0, 0.97))) + 0.18 * signs

    def is_finer(cuts: Cuts, best: Cuts) -> bool:
        times = round(best.pitch / cuts.pitch)
        if times < 2 or abs(times * cuts.pitch - best.pitch) > (times if cuts.has_gutters else 0):
            return False
        if cuts.has_seams and cuts.is_square and not best.has_gutters:
            return True
        if (
            cuts.is_square
            and cuts.is_plain
            and not cuts.worst_crossing
            and cuts.drawn > 4
            and not best.is_square
        ):
            return True  # a sprite that spins is only like itself after half a turn
        if cuts.has_gutters and cuts.peak > 0.1:
            return (
                cuts.likeness >= (0.3 if cuts.is_square else 0.5 if cuts.is_in_step else 0.8) * best.likeness
            )
        return cuts.repeats and cuts.likeness >= 0.85 * best.likeness

    ranked = sorted(found, key=merit, reverse=True)
    while finer := next((cuts for cuts in ranked if is_finer(cuts, ranked[0])), None):
        ranked.insert(0, ranked.pop(ranked.index(finer)))
    return ranked
