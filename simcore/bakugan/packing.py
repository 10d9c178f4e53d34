"""Turns two checked decks into the kernel's tables and opening state."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simcore.bakugan.cards import core_of, faction_set, passes, printed_cost, program_of, type_of
from simcore.bakugan.decks import Deck
from simcore.bakugan.guide import write_guide
from simcore.bakugan.notation.program import CardFilter, Clause, Instruction, Program
from simcore.bakugan.options import pack_options
from simcore.bakugan.state import (
    BAKUGAN,
    CORES,
    CORES_A_SIDE,
    LARGEST_DECK,
    OWNER_SHIFT,
    SLOT_MASK,
    TEAM_SHIFT,
    TEAM_SIZE,
    UNBEGUN,
    UNCHOSEN,
    Item,
    Progress,
    State,
)
from simcore.bakugan.tables import DEAREST_LISTED, Step, Tables
from simcore.bakugan.terms import MOST_SELECTIONS, CardType, Counter, Op, Who, Zone
from simcore.cards import Card
from simcore.game import Packed, Rules
from simcore.status import NOBODY

_ANY_CARD = -1
_ALWAYS_SELECTABLE = (Who.GAINER, Who.LOSER, Who.EITHER_ACTIVE, Who.PLAYER)


def numbered(decks: Sequence[Deck]) -> Iterator[tuple[int, Card]]:
    """Each card and Character, with its number in the kernel."""
    for owner, deck in enumerate(decks):
        for slot, card in deck.slots().items():
            yield (owner << OWNER_SHIFT) + slot, card


def pack(decks: Sequence[Deck], rules: Rules) -> Packed:
    tables = Tables.new()
    tables.options = pack_options(rules)
    _blank(tables.blank_item)
    tables.blank_turn.victor = NOBODY
    writer, first_copies = _StepWriter(tables, decks), dict[tuple[int, str], int]()
    for number, card in numbered(decks):
        first = first_copies.setdefault((number >> OWNER_SHIFT, card.id), number)
        if first == number:
            _add_card(tables, number, card, decks[number >> OWNER_SHIFT], writer)
        tables.cards[number] = tables.cards[first]
        _add_to_sets(tables, number, program_of(card))
    for index, core in enumerate(core for deck in decks for core in deck.cores):
        tables.cores[index] = core_of(core)
    write_guide(tables, {number: program_of(card) for number, card in numbered(decks)})
    return Packed(tables, _opening(decks, tables))


def _blank(item: Item) -> None:
    item.progress, item.home, item.left = Progress.ANNOUNCED, Zone.NOWHERE, UNBEGUN
    item.bakugan = item.last_card = item.last_core = NOBODY
    item.mode = item.first_share = UNCHOSEN
    for slot in range(MOST_SELECTIONS):
        item.chosen[slot] = UNCHOSEN


class _StepWriter:
    def __init__(self, tables: Tables, decks: Sequence[Deck]) -> None:
        self._tables, self._decks, self._written = tables, decks, 1

    def write(self, clause: Clause, card: Card) -> int:
        """Returns where the clause starts. An empty one is step 0."""
        start = self._written
        for index, instruction in enumerate(clause, start):
            step = self._tables.steps[index]
            for name in Step.fields.keys() - {"cards", "cheapest", "dearest"}:
                setattr(step, name, getattr(instruction, name))
            step.jump += start
            step.cheapest, step.dearest = instruction.cards.cheapest, instruction.cards.dearest
            for owner, deck in enumerate(self._decks):
                step.cards[owner] = _cards_meant(instruction, card, deck)
            if instruction.op in (Op.ON, Op.LATER):
                self._tables.listened |= 1 << instruction.trigger
        self._written += len(clause) + bool(clause)
        return start if clause else 0


def _cards_meant(step: Instruction, own_card: Card, deck: Deck) -> int:
    if step.cards == CardFilter() and step.counter != Counter.COPIES:
        return _ANY_CARD

    def is_meant(card: Card) -> bool:
        # Copying such a card could only ever lead to copying it again.
        loops = step.zone == Zone.DISCARDED and any(each.zone == Zone.DISCARDED for each in program_of(card))
        is_x_known = card["cost"] == "X" and (step.zone == Zone.BATCH or step.op in (Op.ON, Op.LATER))
        wanted = replace(step.cards, cheapest=0) if is_x_known else step.cards
        return card.id == own_card.id if step.counter == Counter.COPIES else passes(card, wanted) and not loops

    return sum(1 << slot for slot, card in deck.slots().items() if is_meant(card))


def _add_card(tables: Tables, number: int, card: Card, deck: Deck, writer: _StepWriter) -> None:
    packed, program, slot = tables.cards[number], program_of(card), number & SLOT_MASK
    packed.copies = sum(1 << other for other, copy in deck.slots().items() if copy.id == card.id)
    packed.type, packed.faction, packed.rank = type_of(card), faction_set(card), min(deck.ranks[card.id], 2**15 - 1)
    packed.tag, packed.cost, packed.costs_x = card.tag, printed_cost(card), card["cost"] == "X"
    packed.power, packed.damage = card["b_power"] or 0, card["damage"] or 0
    place = slot - LARGEST_DECK if slot >= LARGEST_DECK else deck.evolves.get(card.id)
    packed.bakugan = NOBODY if place is None else (number >> OWNER_SHIFT << TEAM_SHIFT) + place
    packed.resolution, packed.price = writer.write(program.resolution, card), writer.write(program.price, card)
    packed.standing = writer.write(program.standing, card)
    for trigger, clause in program.triggers.items():
        packed.triggers[trigger] = writer.write(clause, card)


def _is_plain(program: Program) -> bool:
    def may_forbid(step: Instruction) -> bool:
        if step.who < Who.GAINER:
            return step.required and step.op in (Op.STOP, Op.REROLL)
        return step.who not in _ALWAYS_SELECTABLE or any((step.factions, step.friendly, step.enemy, step.older))

    return not program.price and not any(map(may_forbid, program.resolution))


def _add_to_sets(tables: Tables, number: int, program: Program) -> None:
    card, owner, bit = tables.cards[number], number >> OWNER_SHIFT, 1 << (number & SLOT_MASK)
    tables.of_type[card.type][owner] |= bit
    tables.decks[owner] |= bit * int(card.type != CardType.CHARACTER)
    for trait in program.traits:
        tables.traits[trait][owner] |= bit
    for trigger in program.triggers:
        tables.listeners[trigger][owner] |= bit
    for who in {step.who for step in program.standing if step.op == Op.CHANGE}:
        for bakugan in range(BAKUGAN):
            is_attacks = bakugan % (1 << TEAM_SHIFT) == TEAM_SIZE
            may_be_meant = bakugan == card.bakugan if who == Who.THIS else is_attacks == (who == Who.ATTACKS)
            tables.affecting[bakugan][owner] |= bit * bool(may_be_meant)
    if card.type in (CardType.ACTION, CardType.HERO) or (card.type == CardType.EVO and card.bakugan != NOBODY):
        (tables.plain if _is_plain(program) else tables.particular)[owner] |= bit
        for energy in range(0 if program.price else card.cost, DEAREST_LISTED + 1):
            tables.costing_at_most[energy][owner] |= bit


def _opening(decks: Sequence[Deck], tables: Tables) -> State:
    state = State.new()
    public = state.public
    public.turn, public.field, public.glimpsed_deck = tables.blank_turn, (1 << CORES) - 1, NOBODY
    for side, deck in enumerate(decks):
        player, private, first = public.players[side], state.private[side], side << OWNER_SHIFT
        player.deck_count, player.active = len(deck.main), side << TEAM_SHIFT
        player.live = tables.of_type[CardType.CHARACTER][side]
        private.side, private.aim, private.flip = side, NOBODY, NOBODY
        for slot in range(len(deck.main)):
            state.hidden.decks[side][slot] = first + slot
        # The number after the Characters' is a card of zeros, which stands for the side's attacks.
        for place in range(TEAM_SIZE + 1):
            public.top[(side << TEAM_SHIFT) + place] = first + LARGEST_DECK + place
        for place in range(CORES_A_SIDE):
            private.cores[place] = side * CORES_A_SIDE + place
            public.known_cores[side * CORES_A_SIDE + place] = NOBODY
    return state
