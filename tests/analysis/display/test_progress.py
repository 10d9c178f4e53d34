"""How much of its work a study says that it has done."""

import pytest

from analysis.display.progress import Progress, ProgressDisplay


class Noted(ProgressDisplay):
    first_after = seconds_between = 0.0

    def show(self, share, words, running):
        self.share = share


@pytest.mark.parametrize(("effort", "share"), [(0, 0.25), (1200, 0.25), (375, 0.8)])
def test_the_share_goes_by_games_unless_their_effort_was_given(effort, share):
    display = Noted("Playing")
    Progress(display, 100, effort).advance(25, effort_each=12)
    assert display.share == pytest.approx(share)
