"""Progress on standard error: a bar in a terminal, an occasional line elsewhere, and nothing for short work."""

import sys
import time
from types import TracebackType
from typing import TYPE_CHECKING, Self

from analysis.display.wording import duration

if TYPE_CHECKING:
    import rich.progress

_BAR_AFTER_SECONDS = 0.5
_FIRST_LINE_SECONDS = 2.0
_SECONDS_BETWEEN_LINES = 10.0


def announce_compile(title: str) -> None:
    message = f"Compiling {title} for this machine. This takes a minute or so, and is kept for later runs."
    print(message, file=sys.stderr, flush=True)


class Progress:
    def __init__(self, label: str, shown: bool, games: int = 0, effort: float = 0) -> None:
        """`games` and their `effort`, in plain games, are the totals for `advance`."""
        self._label, self._shown, self._games, self._effort = label, shown, games, effort or games
        self._games_done, self._effort_done = 0, 0.0
        self._started = time.monotonic()
        self._next_line = _FIRST_LINE_SECONDS
        self._bar: rich.progress.Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._bar:
            self._bar.stop()

    def advance(self, games: int, effort_each: float = 1) -> None:
        self._games_done += games
        self._effort_done += games * effort_each
        self.update(self._games_done, max(self._games, self._games_done), self._effort_done / max(1, self._effort))

    def update(self, done: int, total: int, share: float | None = None) -> None:
        """`total` may be an estimate, and may change. `share` is that of the work done, if games differ in cost."""
        share = min(1.0, max(done / total if share is None else share, 1e-15))
        elapsed = time.monotonic() - self._started
        if not self._shown or elapsed < _BAR_AFTER_SECONDS:
            return
        words = f"{done:,} of {total:,} games, {duration(elapsed * (1 - share) / share)} left"
        if sys.stderr.isatty():
            self._bar = self._bar or self._start_bar()
            self._bar.update(self._bar.task_ids[0], completed=share, total=1, words=words)
        elif elapsed >= self._next_line:
            self._next_line = elapsed + _SECONDS_BETWEEN_LINES
            print(f"{self._label}: {words}", file=sys.stderr, flush=True)

    def _start_bar(self) -> "rich.progress.Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn

        label, words = (
            TextColumn("{task.description}", markup=False),
            TextColumn("{task.fields[words]}", markup=False),
        )
        bar = Progress(label, BarColumn(), words, console=Console(stderr=True), transient=True, refresh_per_second=5)
        bar.add_task(self._label, words="")
        bar.start()
        return bar
