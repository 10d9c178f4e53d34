"""What a study shows while it runs, and tells when Ctrl-C stops it."""

import re

import pytest

import analysis
from analysis.display import progress
from analysis.stats.intervals import anytime

RATE = r"wins [\d.]+% of [\d,]+ decided games? so far \([\d.]+% to [\d.]+%\)"


@pytest.fixture
def stop_after(monkeypatch):
    """Shows every update, and presses Ctrl-C at the first that comes after that many games."""

    def arrange(games):
        update = progress.Progress.update

        def stopping(self, done, *rest):
            update(self, done, *rest)
            if done >= games:
                raise KeyboardInterrupt

        monkeypatch.setattr(progress.Progress, "update", stopping)
        monkeypatch.setattr(progress.ProgressDisplay, "first_after", 0)

    return arrange


@pytest.mark.parametrize(
    ("study", "game", "options", "games", "known"),
    [
        ("play", "bionicle", {}, 100, f"Spirit {RATE}"),
        ("verdict", "bionicle", {}, 100, f"Spirit {RATE}"),
        ("compare", "bionicle", {"variant": "Tahu.life=2", "games": 200}, 201, f"With Tahu.life=2, Spirit {RATE}"),
        ("matchups", "bakugan", {"games": 100}, 100, rf"Against \S+, \S+ {RATE}"),
        ("compositions", "bakugan", {"samples": 5, "games": 20}, 100, "Lists with 0 Flips win "),
        ("optimize", "bakugan", {"budget": 5000, "games": 100}, 100, "The best deck so far is the one given"),
    ],
)
def test_ctrl_c_tells_what_is_known_and_says_that_it_is_unfinished(
    stop_after, capsys, study, game, options, games, known
):
    stop_after(games)
    with pytest.raises(KeyboardInterrupt):
        getattr(analysis, study)(game, **options)
    printed = capsys.readouterr()
    assert re.search(known, printed.err.partition("Unfinished")[2]) and not printed.out


def test_the_running_interval_is_one_that_holds_at_any_moment(stop_after, capsys):
    stop_after(1)
    with pytest.raises(KeyboardInterrupt):
        analysis.play("pig", games=100, threads=1)
    line = capsys.readouterr().err.partition("Unfinished")[0]
    rate, low, high = map(float, re.findall(r"([\d.]+)%", line))
    share = anytime(round(rate), 100, 0.95)
    assert (low, high) == pytest.approx((100 * share.low, 100 * share.high), abs=0.06)
