"""How much of its work a study says that it has done."""

from types import SimpleNamespace

import pytest

from analysis.display.progress import Progress, ProgressDisplay, ScreenReporter


class Noted(ProgressDisplay):
    first_after = seconds_between = 0.0

    def show(self, share, words, running):
        self.share, self.words = share, words


@pytest.mark.parametrize(("effort", "share"), [(0, 0.25), (1200, 0.25), (375, 0.8)])
def test_the_share_goes_by_games_unless_their_effort_was_given(effort, share):
    display = Noted("Playing")
    Progress(display, 100, effort).advance(25, effort_each=12)
    assert display.share == pytest.approx(share)


def test_the_time_left_goes_by_the_pace_since_it_was_resumed(monkeypatch):
    display = Noted("Training")
    monkeypatch.setattr("analysis.display.progress.time", SimpleNamespace(monotonic=iter([0, 10]).__next__))
    progress = Progress(display, 0, 0)
    progress.resume(0.5)
    progress.update(60, 100)
    assert display.words == "60 of 100 games, 40 s left"


def test_a_study_that_compiles_twice_says_so_once(capsys):
    reporter = ScreenReporter()
    for message in ("Compiling Pig.", "Compiling Duel.", "Compiling Pig."):
        reporter.announce_once(message)
    assert capsys.readouterr().err == "Compiling Pig.\nCompiling Duel.\n"
