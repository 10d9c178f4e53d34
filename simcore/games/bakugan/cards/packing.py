"""Compiles each card once, and drafts matches of checked decks for `assembly`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from simcore.cards.library import Compiled, Library, compiled_once, digest_of, drafted, field_of
from simcore.contract.cards import Card
from simcore.contract.kernel import Drafts
from simcore.contract.rules import Rules
from simcore.contract.status import NOBODY
from simcore.errors import fold
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.cards.hints import roles_of, write_potential
from simcore.games.bakugan.cards.names import CORE
from simcore.games.bakugan.cards.notation.program import CardFilter, Clause, Instruction, Program
from simcore.games.bakugan.cards.table import core_of, faction_set, names_of, printed_cost, program_of, type_of
from simcore.games.bakugan.cards.yields import themes_of, wanted_cores, write_yields
from simcore.games.bakugan.records.drafts import ANY_NAME, Draft, LibraryCard, LibraryStep
from simcore.games.bakugan.records.state import LARGEST_DECK, OWNER_SHIFT, TEAM_SIZE
from simcore.games.bakugan.records.tables import Step
from simcore.games.bakugan.records.terms import STAYING_TYPES, Counter, Op, Who, Zone
from simcore.games.bakugan.rules.options import pack_options

_UNFILTERED = CardFilter()
_COPIED_FIELDS = [name for name in Step.fields if hasattr(Instruction(Op.END), name) and name != "cards"]
_ALWAYS_SELECTABLE = (Who.GAINER, Who.LOSER, Who.EITHER_ACTIVE, Who.PLAYER)
_LAST_RANK = 2**15 - 1


def numbered(decks: Sequence[Deck]) -> Iterator[tuple[int, Card]]:
    """Each card and Character, with its number in the kernel."""
    for owner, deck in enumerate(decks):
        for slot, card in deck.slots().items():
            yield (owner << OWNER_SHIFT) + slot, card


def drafts_of(matches: Sequence[Sequence[Deck]], rules: Rules) -> Drafts:
    library = Library(_compiled, LibraryCard, LibraryStep)

    def draft_of(deck: Deck) -> bytes:
        """In the order of the fields of `DeckDraft`."""
        ids, ranks = [card.id for card in deck.main], deck.ranks
        fields = (
            field_of([library[card] for card in deck.main], LARGEST_DECK, NOBODY),
            field_of([library[card] for card in deck.team]),
            field_of([ranks[card] for card in ids], LARGEST_DECK),
            field_of([ranks[card.id] for card in deck.team]),
            field_of(list(map(deck.evolves.get, ids, repeat(NOBODY))) if deck.evolves else (), LARGEST_DECK, NOBODY),
            field_of([*range(TEAM_SIZE), *map(library.__getitem__, deck.cores)]),
        )
        return b"".join(fields)

    # One deck is often in many of the matches.
    decks = [deck for match in matches for deck in match]
    known = {key: draft_of(deck) for key, deck in {id(deck): deck for deck in decks}.items()}
    drafts = drafted(Draft, pack_options, rules, [known[id(deck)] for deck in decks])
    np.minimum(drafts["lists"]["ranks"], _LAST_RANK, out=drafts["lists"]["ranks"])
    return library.drafts(drafts)


def _set_of(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


@compiled_once
def _compiled(card: Card) -> Compiled:
    record, program, steps = LibraryCard.new(), program_of(card), list[LibraryStep]()
    if card["type"] == CORE:
        record.core = core_of(card)
        return Compiled.of(record, [])

    def start_of(clause: Clause) -> int:
        """Adds its steps and an END. An empty one is step 0."""
        start = len(steps) + 1
        steps.extend([*(_step(each, start) for each in clause), LibraryStep.new()] if clause else [])
        return start if clause else 0

    printed = record.printed
    printed.tag, printed.type, printed.faction = card.tag, type_of(card), faction_set(card)
    printed.cost, printed.costs_x = printed_cost(card), card["cost"] == "X"
    printed.power, printed.damage = card["b_power"] or 0, card["damage"] or 0
    printed.stays_in_play = type_of(card) in STAYING_TYPES
    printed.resolution, printed.price = start_of(program.resolution), start_of(program.price)
    printed.standing = start_of(program.standing)
    for trigger in sorted(program.triggers):
        printed.triggers[trigger] = start_of(program.triggers[trigger])
    record.identity = digest_of(card.id)
    for index, name in enumerate(sorted(names_of(card))):
        record.names[index] = digest_of(name)
    _note_uses(record, program)
    record.roles = _set_of(roles_of(type_of(card), program))
    write_potential(record.potential, card["b_power"] or 0, card["damage"] or 0, program)
    write_yields(record.yields, printed, program)
    record.themes = _set_of(themes_of(printed, program, record.yields))
    record.wanted_cores = wanted_cores(program)
    return Compiled.of(record, steps)


def _note_uses(record: LibraryCard, program: Program) -> None:
    record.traits, record.triggers = _set_of(program.traits), _set_of(program.triggers)
    record.listened = _set_of(step.trigger for step in program if step.op in (Op.ON, Op.LATER))
    record.is_plain, record.has_price = _is_plain(program), bool(program.price)
    record.is_response = any(step.selects and step.zone == Zone.BATCH for step in program.resolution[:1])
    record.copies_discards = any(step.zone == Zone.DISCARDED for step in program)
    changed = {step.who for step in program.standing if step.op == Op.CHANGE}
    record.changes_itself, record.changes_attacks = Who.THIS in changed, Who.ATTACKS in changed
    record.changes_team = bool(changed - {Who.THIS, Who.ATTACKS})


def _step(instruction: Instruction, start: int) -> LibraryStep:
    record, wanted = LibraryStep.new(), instruction.cards
    step: Any = record.step
    for name in _COPIED_FIELDS:
        step[name] = getattr(instruction, name)
    step.cheapest, step.dearest, step.jump = wanted.cheapest, wanted.dearest, instruction.jump + start
    record.is_filtered = wanted != _UNFILTERED or instruction.counter == Counter.COPIES
    record.takes_any_x = instruction.zone == Zone.BATCH or instruction.op in (Op.ON, Op.LATER)
    record.types, record.factions = _set_of(wanted.types), wanted.factions
    record.name = digest_of(fold(wanted.name)) if wanted.name else ANY_NAME
    return record


def _is_plain(program: Program) -> bool:
    def may_forbid(step: Instruction) -> bool:
        if not step.selects:
            return step.required and step.op in (Op.STOP, Op.REROLL)
        return step.who not in _ALWAYS_SELECTABLE or any((step.factions, step.friendly, step.enemy, step.older))

    return not program.price and not any(map(may_forbid, program.resolution))
