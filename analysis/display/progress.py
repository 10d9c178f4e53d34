"""Progress: a bar in a terminal or a notebook, an occasional line elsewhere, and nothing for short work.

It also shows the running figures, and tells what is known if the user stops the run.
"""

import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, Self

from analysis.display.markup import as_plain
from analysis.display.wording import counted, duration, printable

_QUIET_SECONDS = 0.2
_BAR_WIDTH = 24


def _announce(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


class ProgressDisplay:
    """Plain lines, for a log."""

    first_after, seconds_between = 2.0, 10.0

    def __init__(self, label: str) -> None:
        self.label = printable(label)

    def show(self, share: float, words: str, running: str) -> None:
        _announce(f"{self.label}: {words}. {running}" if running else f"{self.label}: {words}")

    def close(self) -> None:
        pass


class _TerminalBar(ProgressDisplay):
    first_after, seconds_between = _QUIET_SECONDS, 0.2
    _live: Any = None

    def show(self, share: float, words: str, running: str) -> None:
        from rich.console import Console, Group
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        if self._live is None:
            self._live = Live(
                console=Console(stderr=True),
                transient=True,
                auto_refresh=False,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        bar = Table.grid(padding=(0, 1))
        bar.add_row(Text(self.label), ProgressBar(1, share, _BAR_WIDTH), Text(words))
        self._live.update(Group(bar, Text(running)) if running else bar, refresh=True)

    def close(self) -> None:
        if self._live:
            self._live.stop()


class _NotebookBar(ProgressDisplay):
    """Plain HTML, so that it needs no widgets."""

    first_after, seconds_between = _QUIET_SECONDS, 0.25
    _handle: Any = None

    def show(self, share: float, words: str, running: str) -> None:
        bar = f'{as_plain(self.label)} <progress value="{share:.3f}"></progress> {words}<br>{as_plain(running)}'
        shown = {"text/html": bar, "text/plain": f"{self.label}: {words}\n{running}"}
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
        self._display, self._games, self._effort = display, games, effort
        self._games_done, self._effort_done = 0, 0.0
        self._started, self._share_before = time.monotonic(), 0.0
        self._known: Callable[[], Sequence[str]] = list
        self._next_after = self._display.first_after if self._display else 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._display:
            self._display.close()
            # Only Ctrl-C and other signals are outside Exception.
            if kind and not issubclass(kind, Exception | GeneratorExit):
                self._tell_what_is_known()

    def resume(self, share: float) -> None:
        """An earlier run did this much of the work, so it says nothing of the pace."""
        self._share_before = share

    def watch(self, known: Callable[[], Sequence[str]]) -> None:
        """`known` gives sentences on what the games so far show. The last is shown as they are played."""
        self._known = known

    def _tell_what_is_known(self) -> None:
        known = [line for line in self._known() if line]
        opening = f"Unfinished: it was stopped after {counted(self._games_done, 'game')}"
        _announce(f"{opening}. This much is known so far:" if known else f"{opening}, and has no figures yet.")
        for line in known:
            _announce(f"  {line}")

    def advance(self, games: int, effort_each: float = 1) -> None:
        self._games_done += games
        self._effort_done += games * effort_each
        share = self._effort_done / self._effort if self._effort else None
        self.update(self._games_done, max(self._games, self._games_done, 1), share)

    def update(self, done: int, total: int, share: float | None = None) -> None:
        """`total` may be an estimate, and may change. `share` is that of the work done, if games differ in cost."""
        elapsed, self._games_done = time.monotonic() - self._started, done
        if self._display and elapsed >= self._next_after:
            self._next_after = elapsed + self._display.seconds_between
            share = min(1.0, done / total if share is None else share)
            left = elapsed * (1 - share) / max(share - self._share_before, 1e-15)
            words = f"{done:,} of {total:,} games, {duration(left)} left"
            self._display.show(share, words, printable("".join(self._known()[-1:])))


class Reporter:
    """Hears how a study is getting on. This one tells nobody."""

    def announce(self, message: str) -> None:
        pass

    def announce_once(self, message: str) -> None:
        """It is not repeated where the earlier one can still be read."""
        self.announce(message)

    def track(self, label: str, games: int = 0, effort: float = 0) -> Progress:
        """The totals for `Progress.advance`. `effort`, in plain games, is needed only if the games differ in cost."""
        return Progress(None, games, effort)


class ScreenReporter(Reporter):
    def __init__(self) -> None:
        self._said_once: set[str] = set()

    def announce(self, message: str) -> None:
        _announce(message)

    def announce_once(self, message: str) -> None:
        if message not in self._said_once:
            self._said_once.add(message)
            self.announce(message)

    def track(self, label: str, games: int = 0, effort: float = 0) -> Progress:
        return Progress(_display_for(label), games, effort)
