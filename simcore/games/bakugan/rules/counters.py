"""The conditions and amounts of an item that is resolving."""

from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.state import TEAM_SHIFT, Item, Public
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import Counter
from simcore.games.bakugan.rules.reading import is_open
from simcore.games.bakugan.rules.standing import count_standing, strength


@inlined
def subject_of(public: Public, item: Item) -> int:
    return public.players[item.side].active if item.bakugan == NOBODY else item.bakugan


@inlined
def _is_underdog(public: Public, tables: Tables, bakugan: int) -> bool:
    opposing = public.players[1 - (bakugan >> TEAM_SHIFT)].active
    return is_open(public, opposing) and strength(public, tables, bakugan)[0] < strength(public, tables, opposing)[0]


@kernel
def count_for(public: Public, tables: Tables, step: Step, item: Item) -> int:
    """For the card's own player, whoever carries the step out."""
    counter, subject = step.counter, subject_of(public, item)
    if not step.counts_on_resolving:
        return count_standing(public, tables, step, item.side, subject)
    if counter == Counter.FLOW:
        return item.earlier_plays > 0
    if counter == Counter.DONE:
        return item.done
    if counter == Counter.OTHER_CARDS_PLAYED:
        return public.turn.sides[item.side].played - item.own_plays
    if counter == Counter.X or counter == Counter.DEALT:
        return item.x
    if counter == Counter.FIRST_SHARE:
        return item.first_share
    if counter == Counter.SECOND_SHARE:
        return item.x - item.first_share
    if counter == Counter.CARD:
        return item.taken
    if counter == Counter.COST:
        return 0 if item.last_card == NOBODY else tables.cards[item.last_card].cost
    if counter == Counter.UNDERDOG:
        return _is_underdog(public, tables, subject)
    power, damage, frost, _, _ = strength(public, tables, subject)
    return power if counter == Counter.POWER else damage if counter == Counter.DAMAGE else frost


@inlined
def amount_for(public: Public, tables: Tables, step: Step, item: Item) -> int:
    return step.amount if step.counter == Counter.ONE else step.amount * count_for(public, tables, step, item)


@inlined
def holds(public: Public, tables: Tables, step: Step, item: Item) -> bool:
    return step.low <= count_for(public, tables, step, item) <= step.high
