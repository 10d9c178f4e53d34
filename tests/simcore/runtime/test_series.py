"""A series of matches, which the kernel assembles by itself, against the same matches packed one by one."""

import pickle
import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from analysis.execution.context import RunContext
from analysis.execution.identity import Identities
from analysis.execution.playing import seated
from analysis.execution.tasks import MatchSerializer, play_task
from analysis.experiments.cross_play import CrossTable
from analysis.experiments.field import Field, Seat, in_series, legal_shipped
from simcore.runtime.assembly import Series
from simcore.runtime.game_runner import GameRunner
from tests.support import ROOT, setup_of

ENDS = np.array([3, 3, 4, 11, 20])
"""The second pair gets no game."""


@pytest.fixture(params=[("bakugan", None), ("bionicle", None), ("bionicle", ROOT / "docs/examples/abilities.csv")])
def matches(request):
    game, cards = request.param
    setup, dice = setup_of(game, cards=cards), random.Random(1)
    editor = setup.editor()
    kinds = [(like, next(iter(editor.dimensions(like).values()))) for like in setup.lineups]
    pairs = [[editor.build(kind.sample(dice.choice(kind.mixes), dice), like) for like, kind in kinds] for _ in ENDS]
    return setup, pairs, seated(setup, series=Series(setup.game.drafts(pairs, setup.rules), ENDS))


def one_by_one(setup, pairs):
    parts = zip(pairs, [0, *ENDS], ENDS, strict=False)
    runs = (GameRunner(seated(setup.with_lineups(*pair))).play(range(start, end)) for pair, start, end in parts)
    return b"".join(rows.tobytes() for rows in runs)


@pytest.mark.parametrize("cuts", [[0, 20], [0, 1, 3, 10, 20]])
def test_it_plays_the_same_games_however_it_is_cut(matches, cuts):
    setup, pairs, series = matches
    runner = GameRunner(series)
    chunks = [runner.play(range(start, end)).tobytes() for start, end in pairwise(cuts)]
    assert b"".join(chunks) == one_by_one(setup, pairs)


def test_a_worker_assembles_the_same_matches(matches):
    setup, pairs, series = matches
    (played,) = play_task(pickle.dumps(([(MatchSerializer().serialized(series), range(20))], True)))
    assert played.rows == one_by_one(setup, pairs)


def test_kept_games_are_not_taken_for_those_of_another_series(matches):
    setup, pairs, series = matches
    others = [(pairs, ENDS + 1), ([*pairs[:-1], pairs[0]], ENDS)]
    every = [
        series,
        *(seated(setup, series=Series(setup.game.drafts(each, setup.rules), ends)) for each, ends in others),
    ]
    every.append(replace(series, series=replace(series.series, shifts=ENDS)))
    assert len({Identities().of_match(each) for each in every}) == 4


@pytest.mark.parametrize("sides", [(0, 0, 0), (1, 0, 0), (1, 1, 0)])
def test_a_list_plays_the_same_games_against_a_field_in_series(sides):
    setup = setup_of("bakugan", policy=["default", "random"])
    own, *others = legal_shipped(setup)
    field = Field(setup, own, tuple(map(Seat, others, sides, (3, 0.01, 1))))

    def played(parts):
        return [(part.side, row.tobytes()) for part in parts for row in GameRunner(part.match).play(part.games)]

    lineups = [field.own] * 16 + [others[-1]]
    *_, last = in_series(replace(field, own=each) for each in lineups)
    for games in (range(5, 25), range(5, 7)):
        assert played(each for each in last(games) if each.games) == played(field.variant(others[-1])(games))


@pytest.mark.parametrize("game", ["bakugan", "bionicle"])
def test_a_cross_table_has_the_same_counts_in_series(game, monkeypatch):
    def counts(most_seated_singly):
        monkeypatch.setattr("analysis.experiments.cross_play._MOST_SEATED_SINGLY", most_seated_singly)
        setup = setup_of(game)
        table = CrossTable.of(setup, list(legal_shipped(setup)))
        table.images = lambda lineup: [lineup, setup.lineups[lineup.side or 0]][: 1 + len(lineup.source.name) % 2]
        table.play(table.cells(), range(3, 14), RunContext(), None)
        return [table.counts(*cell).tolist() for cell in table.cells()]

    singly = counts(1000)
    assert counts(0) == singly and {sum(each) for each in singly} == {11}
