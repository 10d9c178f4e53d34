from collections import Counter

from scipy.stats import chisquare

from simcore.games.bionicle.kernel import KERNEL
from simcore.games.bionicle.records.board import MAKUTA, SPIRIT
from tests.simcore.bionicle.field import Field, Warrior, cell


def redealt(field, luck):
    state = KERNEL.state.new()
    KERNEL.redeal(field.public, field.state.private[SPIRIT], SPIRIT, field.tables, luck, state)
    return tuple(field.names[state.private[MAKUTA].known[cell(at)]] for at in ("Ma3", "Mb3", "Me3"))


def scouting():
    return Field(a=Warrior("Sc1", mask="hidden enemy: look"), b=Warrior("Mc1"), x=Warrior("Ma3"), y=Warrior("Mb3"))


def test_every_order_of_the_unseen_back_row_is_equally_likely():
    field = scouting()
    orders = Counter(redealt(field, luck) for luck in range(1200))
    assert len(orders) == 6 and chisquare(list(orders.values())).pvalue > 0.001


def test_a_card_that_was_looked_at_stays_where_it_is():
    field = scouting()
    field.do("a", "power", "Mb3")
    assert {redealt(field, luck) for luck in range(40)} == {("x", "y", "queens"), ("queens", "y", "x")}


def test_poison_limits_and_the_summoned_are_public_and_are_kept():
    effect = "once per game: enemy: poison 1, summon imp"
    field = Field(deck=[("imp", Warrior("Sa1"), 2)], a=Warrior("Sc1", effect=effect), b=Warrior("Mc1"))
    field.do("a", "ability", "b")
    state = KERNEL.state.new()
    KERNEL.redeal(field.public, field.state.private[MAKUTA], MAKUTA, field.tables, 5, state)
    field.state, field.public, field.status = state, state.public, state.public.status
    field.end_turn(2)
    assert (field.life("b"), field.summoned(), field.targets("a", "ability")) == (4, {"Sb2"}, set())
