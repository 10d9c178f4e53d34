"""Restricted play: a ban stops one side from doing a thing, and leaves the other free."""

from dataclasses import replace

import numpy as np
import pytest

from simcore.games.bionicle.records.board import HALVES
from simcore.players.seating import seating_of
from simcore.registry import find_game
from simcore.runtime.game_runner import GameRunner
from tests.simcore.lineups import lineups_of
from tests.support import match_of


def runner_without(name, mechanic, side, policy="random"):
    match = match_of(name, policy=policy)
    game, rules = seating_of(match).game, seating_of(match).rules
    lineups = lineups_of(game)
    assert mechanic in game.mechanics(lineups, rules, side)
    return GameRunner(replace(match, packed=game.pack_without(mechanic, side, lineups, rules)))


@pytest.mark.parametrize(
    ("game", "mechanic", "side", "metric"),
    [
        ("bionicle", "masks", 0, "powers"),
        ("bionicle", "other abilities", 1, "abilities"),
        ("bakugan", "Team Attacks", 1, "team_attacks"),
    ],
)
def test_a_ban_is_for_one_side(game, mechanic, side, metric):
    totals = runner_without(game, mechanic, side).play(range(200))["metrics"][metric].sum(axis=0)
    assert totals[side] == 0 < totals[1 - side]


def test_revival_and_the_other_abilities_are_banned_apart():
    without, with_only = (
        runner_without("bionicle", mechanic, 0, policy="default").play(range(50))["metrics"][:, 0]
        for mechanic in ("revival", "other abilities")
    )
    assert without["revivals"].sum() == 0 < without["abilities"].sum()
    assert with_only["abilities"].sum() == with_only["revivals"].sum() > 0


@pytest.mark.parametrize("policy", ["random", "default"])
def test_a_side_that_may_not_cross_the_line_never_stands_beyond_it(policy):
    # No card of Makuta's default squad can drag an enemy over.
    runner = runner_without("bionicle", "crossing the line", 0, policy=policy)
    cells = np.bitwise_or.reduce([state.public.face_up for game in range(15) for _, state in runner.steps(game)])
    assert cells[0] & HALVES[1] == 0 != cells[1] & HALVES[0]


@pytest.mark.parametrize("policy", ["random", "default"])
@pytest.mark.parametrize(
    ("mechanic", "kind"), [("Flips", "Flip"), ("Evos", "Evo"), ("Heroes", "Hero"), ("Actions", "Action")]
)
def test_a_banned_type_of_card_is_never_played(mechanic, kind, policy):
    def types_played(runner):
        slots = np.bitwise_or.reduce(runner.play(range(300))["metrics"]["cards"]["played"])
        return {
            (side, card["type"])
            for side, deck in enumerate(lineups_of(find_game("bakugan")))
            for slot, card in deck.slots().items()
            if slots[side] >> slot & 1
        }

    free, restricted = GameRunner(match_of("bakugan", policy=policy)), runner_without("bakugan", mechanic, 1, policy)
    assert types_played(free) ^ types_played(restricted) == {(1, kind)}
