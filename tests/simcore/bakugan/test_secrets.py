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
