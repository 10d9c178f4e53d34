"""B2.3: the public part holds what both players saw, and nothing else."""

import pytest

from simcore.games.bakugan.kernel import KERNEL
from tests.simcore.bakugan.table import Side, Table


@pytest.mark.parametrize(
    ("card", "answers", "others"),
    [
        ("AA-69", ["BB-15"], ["BB-16"]),
        ("BB-86", ["BB-10", "pass"], ["BB-13", "pass"]),
        ("BB-78", ["BB-15", "BB-16", "blank"], ["blank", "BB-15", "BB-16"]),
    ],
)
def test_a_secret_pick_leaves_no_trace(card, answers, others):
    first, second = (
        Table(Side(hand=f"{card} BB-10 BB-13", top="BB-15 BB-16")).play(card, *picks) for picks in (answers, others)
    )
    assert first.public.tobytes() == second.public.tobytes()


def redeals(table, side):
    for luck in range(20):
        dealt = KERNEL.state.new()
        KERNEL.redeal(table.public, table.state.private[side], side, table.tables, luck, dealt)
        yield dealt


@pytest.mark.parametrize("side", [0, 1])
def test_a_redeal_leaves_a_card_where_both_saw_it_go(side):
    energized, bottomed = Table(Side(hand="BB-134")).play("BB-134"), Table(Side(hand="BB-33")).play("BB-33")
    assert all(dealt.private[0].energy & 1 for dealt in redeals(energized, side))
    assert all(dealt.hidden.decks[0][0] == 0 for dealt in redeals(bottomed, side))


def tops(table, side, owner, depth):
    """The ways in which that side imagines the top of a deck."""
    size = table.players[owner].deck_count
    return {
        tuple(table.ids[card] for card in dealt.hidden.decks[owner][:size][::-1][:depth])
        for dealt in redeals(table, side)
    }


def test_a_side_remembers_the_order_that_it_gave_its_deck_until_that_is_shuffled():
    table = Table(Side(hand="BB-78 AA-69", top="BB-15 BB-16 BB-13 BB-10")).play("BB-78", "BB-13", "BB-15", "BB-16")
    assert tops(table, 0, 0, 3) == {("BB-13", "BB-15", "BB-16")} and len(tops(table, 1, 0, 3)) > 1
    assert len(tops(table.play("AA-69", "BB-10"), 0, 0, 3)) > 1


def test_a_card_that_was_looked_at_and_left_is_remembered_by_the_one_who_looked():
    table = Table(Side(hand="BR-36", top="BB-16 BB-15 BB-13", blanks=1, energy=2)).play("BR-36", "pass")
    assert tops(table, 0, 0, 1) == {("BB-16",)} and len(tops(table, 0, 0, 2)) > 1 and len(tops(table, 1, 0, 1)) > 1


def test_a_hand_that_was_shown_is_known_not_to_be_in_the_deck_after_a_card_is_energized_from_it():
    table = Table(Side(hand="BR-19"), Side(hand="BB-16 BB-15 BB-13", energy=0), energize="any-window")
    table.play("BR-19", "pass").choose("pass", "energize BB-16")
    hands = set()
    for dealt in redeals(table, 0):
        assert {table.ids[card] for card in dealt.hidden.decks[1][: table.players[1].deck_count]} == {"blank"}
        hands.add(int(dealt.private[1].hand) & 0b111)
    assert len(hands) > 1
