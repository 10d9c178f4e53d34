"""Whole games on random legal decks, under random rule options.

EVENMATCH_SOAK=1000000 makes the first test play that many games.
"""

import os

import numpy as np
import pytest

from simcore.contract.status import Outcome
from simcore.games.bakugan.kernel import KERNEL
from simcore.runtime.game_runner import GameRunner
from tests.simcore.bakugan.auditor import audited, count_cards, count_cores
from tests.simcore.bakugan.random_decks import CARDS, CORES, PAIRS, random_match
from tests.simcore.bakugan.table import Side, Table
from tests.simcore.test_contract import offered


@pytest.mark.slow
def test_every_card_is_played_and_none_is_ever_lost():
    least = int(os.environ.get("EVENMATCH_SOAK", 0))
    unplayed, each, seed, timeouts = {card.id for card in CARDS}, max(100, least // 2000), 0, 0
    while unplayed or seed * each < least:
        assert seed < 2500, f"never played: {sorted(unplayed)}"
        match, decks = random_match(seed, unplayed, PAIRS[seed % 4])
        audit = audited(match, each)
        for side, deck in enumerate(decks):
            unplayed -= {card.id for slot, card in deck.slots().items() if audit.played[side] >> slot & 1}
            unplayed -= {core.id for core in deck.cores}
        seed, timeouts = seed + 1, timeouts + audit.timeouts
    print(
        f"{seed * each:,} games on {2 * seed:,} decks played all {len(CARDS) - len(CORES)} cards; {timeouts} timed out"
    )


def test_the_audit_notices_a_doubled_card_and_a_lost_core():
    table = Table(Side(hand="BB-16"))
    count_cards(table.state, table.tables, 0)
    count_cores(table.state)
    table.players[0].heroes, table.public.field = 1, table.public.field - 1
    with pytest.raises(AssertionError, match="two places"):
        count_cards(table.state, table.tables, 0)
    with pytest.raises(AssertionError, match="core is lost"):
        count_cores(table.state)


def test_many_games_keep_their_books():
    for seed in range(int(os.environ.get("EVENMATCH_SOAK", 0)) // 2000 or 40):
        match, _ = random_match(seed, policies=PAIRS[seed % 4])
        rows = GameRunner(match).play(range(200))
        metrics, cards = rows["metrics"], rows["metrics"]["cards"]
        assert (metrics["brawls_won"].sum(axis=1) <= rows["summary"]["status"]["turn"]).all()
        assert (metrics["team_attacks"] <= metrics["brawls_won"]).all()
        assert (metrics["energy_idle"] >= 0).all() and (metrics["damage_stopped"] >= 0).all()
        assert not ((cards["drawn"] | cards["energized"]) & ~match.packed.tables.decks).any()
        assert np.isin(rows["summary"]["status"]["outcome"], list(Outcome)[1:]).all()


def test_passing_for_default_without_asking_it_changes_no_row():
    saved = 0
    for seed in range(60):
        match, _ = random_match(seed, policies=PAIRS[1 + seed % 3])
        quick, asking = GameRunner(match), GameRunner(match)
        asking._loop_state.log.predictable_sides = 0
        assert quick.play(range(100)).tobytes() == asking.play(range(100)).tobytes()
        saved += quick._loop_state.log.unasked_decisions
    assert saved


def is_remembered_rightly(state, side):
    for owner, memory in enumerate(state.private[side].remembered):
        if memory["outside"] or memory["top_count"]:
            deck = state.hidden.decks[owner][: state.public.players[owner].deck_count][::-1].tolist()
            top = memory["top"][memory["deck_count"] - len(deck) : memory["top_count"]].tolist()
            is_in_order = state.public.glimpsed_deck == owner or deck[: len(top)] == top
            if not is_in_order or any(memory["outside"] >> card % 64 & 1 for card in deck):
                return False
    return True


@pytest.mark.parametrize("seed", range(25))
def test_a_redeal_of_any_position_is_a_whole_game_with_the_same_choices(seed):
    match, _ = random_match(seed)
    tables, dealt = match.packed.tables, KERNEL.state.new()
    for luck, (_, state) in enumerate(list(GameRunner(match).steps(0))[:-1]):
        for side in range(2):
            KERNEL.redeal(state.public, state.private[side], side, tables, luck, dealt)
            count_cards(dealt, tables, 0)
            count_cards(dealt, tables, 1)
            count_cores(dealt)
            assert is_remembered_rightly(state, side) and is_remembered_rightly(dealt, side)
            if side == state.public.status.to_move:
                assert offered(KERNEL, dealt, tables) == offered(KERNEL, state, tables)
