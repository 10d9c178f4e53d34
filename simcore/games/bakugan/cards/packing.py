"""Turns two checked decks into the kernel's tables and opening state."""

from collections import Counter as Totals
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from simcore.contract.cards import Card
from simcore.contract.kernel import Packed
from simcore.contract.records import fill
from simcore.contract.rules import Rules
from simcore.contract.status import NOBODY
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.cards.hints import write_hints
from simcore.games.bakugan.cards.notation.program import CardFilter, Clause, Instruction, Program
from simcore.games.bakugan.cards.table import core_of, faction_set, passes, printed_cost, program_of, type_of
from simcore.games.bakugan.records.state import (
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
from simcore.games.bakugan.records.tables import DEAREST_LISTED, Step, Tables
from simcore.games.bakugan.records.terms import (
    MOST_SELECTIONS,
    STAYING_TYPES,
    CardType,
    Counter,
    Op,
    Trigger,
    Who,
    Zone,
)
from simcore.games.bakugan.rules.options import pack_options

_ANY_CARD = -1
_UNFILTERED = CardFilter()
_COPIED_FIELDS = [name for name in Step.fields if hasattr(Instruction(Op.END), name)]
_read_copied_fields = attrgetter(*_COPIED_FIELDS)
_ALWAYS_SELECTABLE = (Who.GAINER, Who.LOSER, Who.EITHER_ACTIVE, Who.PLAYER)


def numbered(decks: Sequence[Deck]) -> Iterator[tuple[int, Card]]:
    """Each card and Character, with its number in the kernel."""
    for owner, deck in enumerate(decks):
        for slot, card in deck.slots().items():
            yield (owner << OWNER_SHIFT) + slot, card


def pack(decks: Sequence[Deck], rules: Rules) -> Packed:
    """A study packs thousands of decks, so the tables are drafted in plain Python and written in bulk."""
    tables = Tables.new()
    tables.options = pack_options(rules)
    _blank(tables.blank_item)
    tables.blank_turn.victor = NOBODY
    writer, sets = _StepWriter(decks), Totals[tuple[Any, ...]]()
    copies, cards, programs = dict[tuple[int, str], list[int]](), dict[int, dict[str, Any]](), dict[int, Program]()
    for number, card in numbered(decks):
        copies.setdefault((number >> OWNER_SHIFT, card.id), []).append(number)
    for (owner, _), numbers in copies.items():
        card, slots = writer.slots[owner][numbers[0] & SLOT_MASK], sum(1 << (each & SLOT_MASK) for each in numbers)
        packed = _card(numbers[0], card, decks[owner], writer) | {"copies": slots}
        cards |= dict.fromkeys(numbers, packed)
        programs |= dict.fromkeys(numbers, program_of(card))
        sets.update({(*place, owner): slots for place in _sets_of(packed, program_of(card))})
    fill(tables.cards, cards)
    fill(tables.steps, writer.steps)
    tables.listened = writer.listened
    arrays: dict[str, Any] = {name: getattr(tables, name) for name in {name for name, *_ in sets}}
    for (name, *place), slots in sets.items():
        arrays[name][tuple(place)] = slots
    for index, core in enumerate(core for deck in decks for core in deck.cores):
        tables.cores[index] = core_of(core)
    write_hints(tables, cards, programs)
    return Packed(tables, _opening(decks, tables))


def _blank(item: Item) -> None:
    item.progress, item.home, item.left = Progress.ANNOUNCED, Zone.NOWHERE, UNBEGUN
    item.bakugan = item.last_card = item.last_core = NOBODY
    item.mode = item.first_share = UNCHOSEN
    for slot in range(MOST_SELECTIONS):
        item.chosen[slot] = UNCHOSEN


class _StepWriter:
    def __init__(self, decks: Sequence[Deck]) -> None:
        self.slots = [deck.slots() for deck in decks]
        self.steps: dict[int, dict[str, Any]] = {}
        self.listened, self._written = 0, 1

    def write(self, clause: Clause, card: Card) -> int:
        """Returns where the clause starts. An empty one is step 0."""
        start = self._written
        for index, instruction in enumerate(clause, start):
            fields = dict(zip(_COPIED_FIELDS, _read_copied_fields(instruction), strict=True))
            fields |= {"cheapest": instruction.cards.cheapest, "dearest": instruction.cards.dearest}
            fields |= {"jump": instruction.jump + start}
            self.steps[index] = fields | {"cards": [_cards_meant(instruction, card, slots) for slots in self.slots]}
            if instruction.op in (Op.ON, Op.LATER):
                self.listened |= 1 << instruction.trigger
        self._written += len(clause) + bool(clause)
        return start if clause else 0


def _cards_meant(step: Instruction, own_card: Card, slots: Mapping[int, Card]) -> int:
    if step.cards == _UNFILTERED and step.counter != Counter.COPIES:
        return _ANY_CARD

    def is_meant(card: Card) -> bool:
        # Copying such a card could only ever lead to copying it again.
        loops = step.zone == Zone.DISCARDED and any(each.zone == Zone.DISCARDED for each in program_of(card))
        is_x_known = card["cost"] == "X" and (step.zone == Zone.BATCH or step.op in (Op.ON, Op.LATER))
        wanted = replace(step.cards, cheapest=0) if is_x_known else step.cards
        return card.id == own_card.id if step.counter == Counter.COPIES else passes(card, wanted) and not loops

    return sum(1 << slot for slot, card in slots.items() if is_meant(card))


def _card(number: int, card: Card, deck: Deck, writer: _StepWriter) -> dict[str, Any]:
    program, slot = program_of(card), number & SLOT_MASK
    place = slot - LARGEST_DECK if slot >= LARGEST_DECK else deck.evolves.get(card.id)
    return {
        "tag": card.tag,
        "type": type_of(card),
        "faction": faction_set(card),
        "rank": min(deck.ranks[card.id], 2**15 - 1),
        "cost": printed_cost(card),
        "costs_x": card["cost"] == "X",
        "stays_in_play": type_of(card) in STAYING_TYPES,
        "power": card["b_power"] or 0,
        "damage": card["damage"] or 0,
        "bakugan": NOBODY if place is None else (number >> OWNER_SHIFT << TEAM_SHIFT) + place,
        "resolution": writer.write(program.resolution, card),
        "price": writer.write(program.price, card),
        "standing": writer.write(program.standing, card),
        "triggers": [writer.write(program.triggers[each], card) if each in program.triggers else 0 for each in Trigger],
    }


def _is_plain(program: Program) -> bool:
    def may_forbid(step: Instruction) -> bool:
        if not step.selects:
            return step.required and step.op in (Op.STOP, Op.REROLL)
        return step.who not in _ALWAYS_SELECTABLE or any((step.factions, step.friendly, step.enemy, step.older))

    return not program.price and not any(map(may_forbid, program.resolution))


def _sets_of(card: Mapping[str, Any], program: Program) -> Iterator[tuple[Any, ...]]:
    """The sets of the tables that it belongs to: each as a field, and perhaps an index."""
    kind = card["type"]
    yield "of_type", kind
    if kind != CardType.CHARACTER:
        yield ("decks",)
    yield from (("traits", trait) for trait in program.traits)
    yield from (("listeners", trigger) for trigger in program.triggers)
    for who in {step.who for step in program.standing if step.op == Op.CHANGE}:
        for bakugan in range(BAKUGAN):
            is_attacks = bakugan % (1 << TEAM_SHIFT) == TEAM_SIZE
            if bakugan == card["bakugan"] if who == Who.THIS else is_attacks == (who == Who.ATTACKS):
                yield "affecting", bakugan
    if kind in (CardType.ACTION, CardType.HERO) or (kind == CardType.EVO and card["bakugan"] != NOBODY):
        yield ("plain" if _is_plain(program) else "particular",)
        yield from (
            ("costing_at_most", energy) for energy in range(0 if program.price else card["cost"], DEAREST_LISTED + 1)
        )


def _opening(decks: Sequence[Deck], tables: Tables) -> State:
    state = State.new()
    public = state.public
    public.turn, public.field, public.glimpsed_deck = tables.blank_turn, (1 << CORES) - 1, NOBODY
    for side, deck in enumerate(decks):
        player, private, first = public.players[side], state.private[side], side << OWNER_SHIFT
        player.deck_count, player.active = len(deck.main), side << TEAM_SHIFT
        player.live = tables.of_type[CardType.CHARACTER][side]
        private.side, private.aim, private.flip = side, NOBODY, NOBODY
        pile = state.hidden.decks[side]
        for slot in range(len(deck.main)):
            pile[slot] = first + slot
        # The number after the Characters' is a card of zeros, which stands for the side's attacks.
        for place in range(TEAM_SIZE + 1):
            public.top[(side << TEAM_SHIFT) + place] = first + LARGEST_DECK + place
        for place in range(CORES_A_SIDE):
            private.cores[place] = side * CORES_A_SIDE + place
            public.known_cores[side * CORES_A_SIDE + place] = NOBODY
    return state
