"""How far a texture is from its page."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class SquaredError(NamedTuple):
    total: int
    samples: int  # four for each pixel that counts

    @property
    def psnr(self) -> float | None:
        """In decibels. None if there is no error."""
        return 10 * math.log10(255**2 * self.samples / self.total) if self.total else None


def sum_errors(errors: Iterable[SquaredError]) -> SquaredError:
    total = samples = 0
    for error in errors:
        total += error.total
        samples += error.samples
    return SquaredError(total=total, samples=samples)
