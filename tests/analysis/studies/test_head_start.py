"""A search may start from earlier best lists. It keeps to them until they are beaten."""

import json
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import analysis
from analysis.experiments.field import legal_shipped
from analysis.experiments.whole_game.head_start import head_start
from analysis.experiments.whole_game.mixes import counts_between
from analysis.experiments.whole_game.pool import pool_setup
from analysis.stats.equilibrium import nearest_unbeaten
from analysis.studies.fairness.meta.options import Options
from tests.analysis.studies.planted_games import Hands
from tests.analysis.studies.test_meta import shares_of

EQUILIBRIUM = {"rock": 0.25, "paper": 0.5, "scissors": 0.25}


def lines(text):
    return tuple(sorted(text.splitlines()))


def bionicle(**options):
    return pool_setup(Options(game="bionicle", **options))[0]


@pytest.mark.parametrize(
    ("error", "kept"),
    [(0.0, 0.0), (0.08, 0.25), (0.14, 0.5), (0.3, 0.75)],
)
def test_as_much_of_the_earlier_mix_is_kept_as_is_not_clearly_beaten(error, kept):
    # In matching pennies with these stakes, a mix with a part p of always heads loses 0.4 p.
    leads, heads, even = np.array([[0.4, -0.4], [-0.4, 0.4]]), np.array([1.0, 0.0]), np.array([0.5, 0.5])
    mix = nearest_unbeaten(heads, even, leads, np.full((2, 2), error))
    assert mix == pytest.approx(kept * heads + (1 - kept) * even)


@pytest.mark.parametrize("earlier", [{"rock": 1.0}, {"pebble": 0.5, "scissors": 0.5}, EQUILIBRIUM])
def test_the_equilibrium_is_found_from_a_head_start_that_is_right_or_wrong(monkeypatch, earlier):
    def given(setup):
        lists = {each.source.name: each for each in legal_shipped(setup)}
        return [[(replace(lists[name], side=side), share) for name, share in earlier.items()] for side in range(2)]

    monkeypatch.setattr("analysis.experiments.whole_game.search.head_start", given)
    monkeypatch.setattr("analysis.experiments.whole_game.search.legal_shipped", lambda setup: [])
    answer = analysis.meta(Hands, budget=400_000, tolerance=0.02).to_dict()
    for side in ("first", "second"):
        assert shares_of(answer, side) == pytest.approx({"1 Rock": 0.25, "1 Paper": 0.5, "1 Scissors": 0.25}, abs=0.05)
    assert answer["best"]["at_least"] <= 0.55 <= answer["best"]["at_most"] and answer["best"]["settled"]
    assert answer["head_start"] and answer["games"] <= 400_000
    assert not analysis.meta(Hands, budget=2000, from_scratch=True).to_dict()["head_start"]


def test_every_shipped_best_squad_is_legal_and_stands_for_its_mirror_image():
    setup = bionicle()
    rows = json.loads(setup.game.best_lists_file.read_text(encoding="utf-8"))
    for side, mix in zip(setup.sides, head_start(setup), strict=True):
        assert sum(share for _, share in mix) == pytest.approx(1, abs=1e-3)
        images = [{lines(setup.editor().text(each)) for each in setup.builder().images(own)} for own, _ in mix]
        written = [(lines(row["list"]), row["share"]) for row in rows if row["side"] == side]
        assert all(sum(text in each for each in images) == 1 for text, _ in written)
        shares = [sum(share for text, share in written if text in each) for each in images]
        assert [share for _, share in mix] == pytest.approx(shares)


def test_it_is_no_guide_for_another_bot_or_for_a_game_without_its_cards():
    assert head_start(bionicle(policy="default")) is None
    assert head_start(bionicle(set="Pohatu.copies=0")) is None


def test_a_short_search_with_a_head_start_says_so_and_keeps_to_its_budget():
    result = analysis.meta("bionicle", budget=1500)
    assert "started from the squads that a long search found" in " ".join(str(result).split())
    assert result.to_dict()["games"] <= 1500 and not result.to_dict()["best"]["settled"]


def test_every_pair_of_two_wide_mixes_is_played_as_often_as_its_share_asks():
    played = Counter()

    def play(setup, pairs, games):
        played.update({pair: copies * games for pair, copies in Counter(pairs).items()})
        return SimpleNamespace(counts=np.zeros((1, 1)))

    mix = [(number, 1 / 50) for number in range(50)]
    counts_between(None, [mix, mix], 10_000, SimpleNamespace(play=play, next_game=0))
    assert len(played) == 2500 and set(played.values()) == {4}
