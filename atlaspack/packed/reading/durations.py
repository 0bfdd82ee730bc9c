"""Durations from the formats that store them as rounded ratios."""

from atlaspack.util.geometry import tidy_number

MS_PER_TICK = 1000 / 60
_LONGEST = 1e9


def likely_duration(ms: float, tolerance: float) -> float:
    """The value that an animator would have typed, if one is near enough: milliseconds, ticks or a rate."""
    if not 1 <= ms <= _LONGEST:
        return ms
    in_ticks, from_rate = round(ms / MS_PER_TICK) * MS_PER_TICK, 1000 / max(1, round(1000 / ms))
    guesses = round(ms), in_ticks, from_rate, round(ms, 1), round(ms, 2)
    return tidy_number(next((guess for guess in guesses if abs(guess - ms) <= tolerance), ms))
