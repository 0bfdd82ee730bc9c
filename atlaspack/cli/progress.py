"""Showing how far a build has got."""

import sys
import time
from collections.abc import Iterable

from atlaspack.building.project.atlases import Project
from atlaspack.cli.terminal import can_show, is_terminal, print_message, print_warnings, styled, write
from atlaspack.errors import AtlasWarning
from atlaspack.util.progress import Progress

_BAR_AFTER_SECONDS = 0.3
_REDRAW_SECONDS = 0.05
_BAR_WIDTH = 24


class ProgressDisplay(Progress):
    """Draws a bar during long work, on a terminal only, and times each stage."""

    def __init__(self, project: Project, quiet: bool) -> None:
        self.seconds: dict[str, float] = {}
        self._warned_early: list[AtlasWarning] = []
        self._quiet, self._allow = quiet, {code for atlas in project.atlases for code in atlas.settings.allow}
        self._has_bar = not quiet and is_terminal(sys.stderr)
        self._stage, self._is_drawn = "", False
        self._since = time.perf_counter()
        self._next_draw = self._since + _BAR_AFTER_SECONDS

    def __enter__(self) -> "ProgressDisplay":
        return self

    def __exit__(self, *_: object) -> None:
        self.pause()

    def pause(self) -> None:
        """End the stage and take the bar away, before something is printed."""
        self.stage("")
        self._erase()

    def print_warnings(self, found: Iterable[AtlasWarning], in_full: bool) -> None:
        self.pause()
        print_warnings([warning for warning in found if warning not in self._warned_early], in_full)

    def stage(self, name: str) -> None:
        now = time.perf_counter()
        if self._stage:
            self.seconds[self._stage] = self.seconds.get(self._stage, 0) + now - self._since
        self._stage, self._since = name, now
        if name:
            self.advance(0, 1)

    def advance(self, done: int, total: int) -> None:
        if self._has_bar and (now := time.perf_counter()) >= self._next_draw:
            self._is_drawn = True
            self._next_draw = now + _REDRAW_SECONDS if done else now
            full, empty = "━─" if can_show("━─", sys.stderr) else "#-"
            length = _BAR_WIDTH * done // total
            bar = styled(full * length, "cyan", sys.stderr)
            bar += styled(empty * (_BAR_WIDTH - length), "dim", sys.stderr)
            write(sys.stderr, f"\r{self._stage:<8}{bar} {done / total:4.0%}")

    def warn_early(self, warning: AtlasWarning) -> None:
        if warning.code not in self._allow and warning not in self._warned_early:
            self._erase()
            self._warned_early.append(warning)
            print_warnings([warning], in_full=True)

    def waiting(self, name: str) -> None:
        if not self._quiet:
            self._erase()
            print_message(f"waiting for another build of {name}")

    def _erase(self) -> None:
        if self._is_drawn:
            write(sys.stderr, f"\r{' ' * (_BAR_WIDTH + 13)}\r")
            self._is_drawn = False
