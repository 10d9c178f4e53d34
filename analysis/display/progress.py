"""Progress: a bar in a terminal or a notebook, an occasional line elsewhere, and nothing for short work."""

import sys
import time
from typing import Any, Self

from analysis.display.markup import as_plain
from analysis.display.wording import duration, printable

_QUIET_SECONDS = 0.5


def _announce(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


class ProgressDisplay:
    """Plain lines, for a log."""

    first_after, seconds_between = 2.0, 10.0

    def __init__(self, label: str) -> None:
        self.label = printable(label)

    def show(self, share: float, words: str) -> None:
        _announce(f"{self.label}: {words}")

    def close(self) -> None:
        pass


class _TerminalBar(ProgressDisplay):
    first_after, seconds_between = _QUIET_SECONDS, 0.1
    _bar: Any = None

    def show(self, share: float, words: str) -> None:
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, TextColumn

            label, rest = (TextColumn(f"{{task.{name}}}", markup=False) for name in ("description", "fields[words]"))
            self._bar = Progress(
                label,
                BarColumn(),
                rest,
                console=Console(stderr=True),
                transient=True,
                refresh_per_second=5,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task(self.label, words="")
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=share, total=1, words=words)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


class _NotebookBar(ProgressDisplay):
    """Plain HTML, so that it needs no widgets."""

    first_after, seconds_between = _QUIET_SECONDS, 0.25
    _handle: Any = None

    def show(self, share: float, words: str) -> None:
        bar = f'{as_plain(self.label)} <progress value="{share:.3f}"></progress> {words}'
        shown = {"text/html": bar, "text/plain": f"{self.label}: {words}"}
        if self._handle:
            self._handle.update(shown, raw=True)
        else:
            self._handle = sys.modules["IPython"].display.display(shown, raw=True, display_id=True)

    def close(self) -> None:
        if self._handle:
            self._handle.update({"text/plain": ""}, raw=True)


def _display_for(label: str) -> ProgressDisplay:
    if "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        return _NotebookBar(label)
    return _TerminalBar(label) if sys.stderr.isatty() else ProgressDisplay(label)


class Progress:
    def __init__(self, display: ProgressDisplay | None, games: int, effort: float) -> None:
        self._display, self._games, self._effort = display, games, effort or games
        self._games_done, self._effort_done = 0, 0.0
        self._started = time.monotonic()
        self._next_after = self._display.first_after if self._display else 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._display:
            self._display.close()

    def advance(self, games: int, effort_each: float = 1) -> None:
        self._games_done += games
        self._effort_done += games * effort_each
        self.update(self._games_done, max(self._games, self._games_done), self._effort_done / max(1, self._effort))

    def update(self, done: int, total: int, share: float | None = None) -> None:
        """`total` may be an estimate, and may change. `share` is that of the work done, if games differ in cost."""
        elapsed = time.monotonic() - self._started
        if self._display and elapsed >= self._next_after:
            self._next_after = elapsed + self._display.seconds_between
            share = min(1.0, max(done / total if share is None else share, 1e-15))
            self._display.show(share, f"{done:,} of {total:,} games, {duration(elapsed * (1 - share) / share)} left")


class Reporter:
    """Hears how a study is getting on. This one tells nobody."""

    def announce(self, message: str) -> None:
        pass

    def track(self, label: str, games: int = 0, effort: float = 0) -> Progress:
        """`games` and their `effort`, in plain games, are the totals for `Progress.advance`."""
        return Progress(None, games, effort)


class ScreenReporter(Reporter):
    def announce(self, message: str) -> None:
        _announce(message)

    def track(self, label: str, games: int = 0, effort: float = 0) -> Progress:
        return Progress(_display_for(label), games, effort)
