"""Adding up the games of many pairs of lists."""

import random

import numpy as np
import pytest

from analysis.execution.context import RunContext
from analysis.execution.playing import seated
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.specs.options import MatchOptions
from analysis.specs.setup import prepare
from analysis.stats.paired import count_outcomes
from simcore.contract.status import CARD_SETS
from simcore.runtime.game_runner import GameRunner


@pytest.mark.parametrize(("chunk", "held"), [(3, 1), (3, 10), (7, 1), (7, 30), (30, 1), (30, 1000)])
def test_each_pair_gets_the_totals_of_its_own_games_wherever_the_chunks_end(chunk, held, monkeypatch):
    monkeypatch.setattr("analysis.experiments.meetings._MOST_GAMES_HELD", held)
    monkeypatch.setattr("analysis.experiments.meetings._MEETINGS_A_SERIES", 4)
    monkeypatch.setattr("simcore.runtime.executor._MatchRunners.chunk_size", chunk)
    setup, dice, player = (
        prepare(MatchOptions.read(game="bionicle", seed=4)),
        random.Random(4),
        PairPlayer(RunContext()),
    )
    pairs, first = [RandomLists(setup).pair(dice) for _ in range(6)], player.next_game
    variants = [(setup, pairs[:3]), (setup, []), (setup, pairs[3:]), (setup.with_rule_changes(["revivals=1"]), pairs)]
    found = player.play_alike(variants, 7, notes_cards=True)
    assert [len(each.counts) for each in found] == [3, 0, 3, 6] and player.next_game == first + 42
    every = (
        (own, *each, results) for (own, some), results in zip(variants, found, strict=True) for each in enumerate(some)
    )
    for own, place, pair, results in every:
        rows = GameRunner(seated(own.with_lineups(*pair))).play(range(first + 7 * place, first + 7 * place + 7))
        assert np.array_equal(results.counts[place], count_outcomes(rows, 0))
        assert results.margins[place] == pytest.approx(rows["summary"]["margin"].mean(), abs=1e-4)
        assert np.array_equal(results.played[place], np.bitwise_or.reduce(rows["metrics"][CARD_SETS]["played"]))
