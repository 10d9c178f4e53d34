"""Restricted play: a ban stops one side from doing a thing, and leaves the other free."""

import numpy as np
import pytest

from analysis.execution.playing import seated
from analysis.experiments.card_uses import CardUses
from simcore.games.bionicle.records.board import HALVES
from simcore.runtime.game_runner import GameRunner
from tests.support import setup_of


def runner_without(game, mechanic, side, policy="random"):
    setup = setup_of(game, policy=policy)
    assert mechanic in setup.game.mechanics(setup.lineups, setup.rules, side)
    return setup, GameRunner(seated(setup, setup.game.pack_without(mechanic, side, setup.lineups, setup.rules)))


@pytest.mark.parametrize(
    ("game", "mechanic", "side", "metric"),
    [
        ("bionicle", "masks", 0, "powers"),
        ("bionicle", "other abilities", 1, "abilities"),
        ("bakugan", "Team Attacks", 1, "team_attacks"),
    ],
)
def test_a_ban_is_for_one_side(game, mechanic, side, metric):
    totals = runner_without(game, mechanic, side)[1].play(range(200))["metrics"][metric].sum(axis=0)
    assert totals[side] == 0 < totals[1 - side]


def test_revival_and_the_other_abilities_are_banned_apart():
    without, with_only = (
        runner_without("bionicle", mechanic, 0, policy="default")[1].play(range(50))["metrics"][:, 0]
        for mechanic in ("revival", "other abilities")
    )
    assert without["revivals"].sum() == 0 < without["abilities"].sum()
    assert with_only["abilities"].sum() == with_only["revivals"].sum() > 0


@pytest.mark.parametrize("policy", ["random", "default"])
def test_a_side_that_may_not_cross_the_line_never_stands_beyond_it(policy):
    # No card of Makuta's default squad can drag an enemy over.
    _, runner = runner_without("bionicle", "crossing the line", 0, policy=policy)
    cells = np.bitwise_or.reduce([state.public.face_up for game in range(15) for _, state in runner.steps(game)])
    assert cells[0] & HALVES[1] == 0 != cells[1] & HALVES[0]


@pytest.mark.parametrize("policy", ["random", "default"])
@pytest.mark.parametrize(
    ("mechanic", "kind"), [("Flips", "Flip"), ("Evos", "Evo"), ("Heroes", "Hero"), ("Actions", "Action")]
)
def test_a_banned_type_of_card_is_never_played(mechanic, kind, policy):
    setup, restricted = runner_without("bakugan", mechanic, 1, policy=policy)

    def played(runner):
        rows = runner.play(range(300))
        uses = CardUses(setup)
        uses.add(rows)
        return {(row["side"], setup.cards.table.find(row["id"])["type"]) for row in uses.rows() if row["played"]}

    assert played(GameRunner(seated(setup))) ^ played(restricted) == {("aquos-flow", kind)}
