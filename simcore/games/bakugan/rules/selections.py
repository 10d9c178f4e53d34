"""B6.2 and B6.8: what can be selected, and whether a card's text lets it be played at all."""

from simcore.compiler.bits import lowest, only_lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.state import Public, Stage
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import EVERY, Mode, Op, Who, Zone
from simcore.games.bakugan.rules.reading import (
    bit_of,
    controlled,
    cores_of,
    factions_of,
    has_type_among,
    owner_of,
    team_of,
)
from simcore.games.bakugan.rules.standing import fits, qualified

_BOTH_SIDES = 0b11


@kernel
def cards_on_table(public: Public, tables: Tables, step: Step, side: int, card: int, owner: int) -> int:
    """The owner's cards in play, or on the batch, that a step of `side`'s `card` can take."""
    player, cards = public.players[owner], 0
    if step.zone == Zone.BATCH:
        for place in range(public.batch_count):
            item = public.batch[place]
            if item.holds_card and owner_of(item.card) == owner and not (step.enemy and item.side == side):
                cards |= bit_of(item.card) * (step.cheapest <= tables.cards[item.card].cost + item.x <= step.dearest)
        return cards & step.cards[owner]
    cards = player.heroes | (player.evos if step.amount == EVERY else player.evos & player.live)
    if step.enemy:
        cards &= controlled(public, 1 - side, owner) | (player.evos if owner != side else 0)
    if step.older:
        cards &= ~public.turn.sides[owner].evolved
    if step.other and owner_of(card) == owner:
        cards &= ~bit_of(card)
    return cards & step.cards[owner]


@inlined
def _holders(public: Public, bakugan: int) -> int:
    rest = bakugan
    while rest:
        if not public.held[lowest(rest)]:
            bakugan ^= only_lowest(rest)
        rest = without_lowest(rest)
    return bakugan


@kernel
def selectable(public: Public, tables: Tables, step: Step, side: int, subject: int) -> int:
    """The set of Bakugan, or of sides, from which a step selects."""
    who, own, opposing = step.who, 1 << public.players[side].active, 1 << public.players[1 - side].active
    if who == Who.PLAYER:
        return _BOTH_SIDES
    if who == Who.ENERGY_OWNER:
        sides = (public.players[0].energy > 0) + 2 * (public.players[1].energy > 0)
        return sides & ~(step.enemy << side)
    if who == Who.EITHER_ACTIVE:
        return own | opposing
    if who == Who.OPEN:
        bakugan = public.open
    elif who == Who.HOLDER:
        bakugan = _holders(public, team_of(1 - side))
    elif tables.options.any_stat_target:
        bakugan = team_of(0) | team_of(1)
    else:
        bakugan = own if who == Who.GAINER else opposing
    if step.other and subject != NOBODY:
        bakugan &= ~(1 << subject)
    return qualified(public, tables, step, side, bakugan)


@inlined
def can_select(public: Public, tables: Tables, step: Step, side: int, card: int, subject: int) -> bool:
    if step.who == Who.CARD:
        return (
            cards_on_table(public, tables, step, side, card, 0) | cards_on_table(public, tables, step, side, card, 1)
            != 0
        )
    return selectable(public, tables, step, side, subject) != 0


@inlined
def is_attacked(public: Public, side: int) -> bool:
    return public.attack_count > 0 and public.attacks[public.attack_count - 1].defender == side


@kernel
def can_stop(public: Public, tables: Tables, step: Step, side: int) -> bool:
    """B7.3."""
    if not is_attacked(public, side):
        return False
    attack = public.attacks[public.attack_count - 1]
    if step.cores:
        return attack.bakugan != NOBODY and has_type_among(tables, cores_of(public, tables, attack.bakugan), step.cores)
    factions = attack.faction if attack.bakugan == NOBODY else factions_of(public, tables, attack.bakugan)
    return not step.factions or fits(factions, step.factions, step.non)


@inlined
def next_announced(tables: Tables, index: int, mode: int) -> int:
    """The step after `index` that choices are made for on playing: every branch but a mode that was not chosen."""
    step = tables.steps[index]
    if step.op == Op.EITHER and step.required:
        return step.jump if mode == Mode.SECOND else index + 1
    if step.op == Op.OR and step.required:
        return step.jump if mode == Mode.FIRST else index + 1
    return step.jump if step.op == Op.LATER else index + 1


@kernel
def allows(public: Public, tables: Tables, card: int, side: int, mode: int) -> bool:
    """Whether the card, in that mode, has all that it must select, Stop or Reroll."""
    index = tables.cards[card].resolution
    while tables.steps[index].op != Op.END:
        step = tables.steps[index]
        if step.selects and not can_select(public, tables, step, side, card, NOBODY):
            return False
        if step.required and step.op == Op.STOP and not can_stop(public, tables, step, side):
            return False
        if step.required and step.op == Op.REROLL and public.stage != Stage.POWER_WINDOW:
            return False
        index = next_announced(tables, index, mode)
    return True
