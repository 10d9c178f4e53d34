"""Builds a match's tables and opening state from compiled cards."""

from simcore.compiler.addresses import clear_record
from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.drafts import ANY_NAME, NAMES, SLOTS, DeckDraft, Draft, LibraryCard, LibraryStep
from simcore.games.bakugan.records.state import (
    BAKUGAN,
    CORES,
    CORES_A_SIDE,
    LARGEST_DECK,
    OWNER_SHIFT,
    TEAM_SHIFT,
    TEAM_SIZE,
    UNBEGUN,
    UNCHOSEN,
    Item,
    Progress,
    State,
)
from simcore.games.bakugan.records.tables import DEAREST_LISTED, Card, Tables
from simcore.games.bakugan.records.terms import MOST_SELECTIONS, CardType, Counter, Zone

_ANY_CARD = -1


@kernel
def _is_meant(wanted: LibraryStep, own: LibraryCard, card: LibraryCard) -> bool:
    step, printed, is_named = wanted.step, card.printed, wanted.name == ANY_NAME
    if step.counter == Counter.COPIES:
        return card.identity == own.identity
    for index in range(NAMES):
        is_named |= card.names[index] == wanted.name
    fits_cost = (
        step.cheapest <= printed.cost or (printed.costs_x and wanted.takes_any_x)
    ) and printed.cost <= step.dearest
    fits_type = wanted.types == 0 or contains(wanted.types, printed.type)
    # Copying such a card could only ever lead to copying it again.
    loops = step.zone == Zone.DISCARDED and card.copies_discards
    return (
        is_named
        and fits_cost
        and fits_type
        and (wanted.factions == 0 or wanted.factions & printed.faction != 0)
        and not loops
    )


@kernel
def _write_steps(
    cards: list[LibraryCard], steps: list[LibraryStep], draft: Draft, card: LibraryCard, tables: Tables, offset: int
) -> None:
    for index in range(card.part_count):
        source, place = steps[card.first_part + index], offset + 1 + index
        # Only the END that closes a clause has no jump, and it is all zeros.
        if not source.step.jump:
            continue
        tables.steps[place] = source.step
        step = tables.steps[place]
        step.jump += offset
        for owner in range(2):
            meant, deck = 0 if source.is_filtered else _ANY_CARD, draft.lists[owner]
            for slot in range(SLOTS if source.is_filtered else 0):
                if deck.cards[slot] != NOBODY and _is_meant(source, card, cards[deck.cards[slot]]):
                    meant |= 1 << slot
            step.cards[owner] = meant


@kernel
def _move_clauses(card: Card, offset: int) -> None:
    card.resolution += offset if card.resolution else 0
    card.standing += offset if card.standing else 0
    card.price += offset if card.price else 0
    for trigger in range(len(card.triggers)):
        card.triggers[trigger] += offset if card.triggers[trigger] else 0


@kernel
def _join_sets(tables: Tables, source: LibraryCard, owner: int, bakugan: int, slots: int) -> None:
    kind, traits, triggers, roles = source.printed.type, source.traits, source.triggers, source.roles
    tables.of_type[kind][owner] |= slots
    tables.decks[owner] |= slots if kind != CardType.CHARACTER else 0
    tables.listened |= source.listened
    while traits:
        tables.traits[lowest(traits)][owner] |= slots
        traits = without_lowest(traits)
    while triggers:
        tables.listeners[lowest(triggers)][owner] |= slots
        triggers = without_lowest(triggers)
    while roles:
        tables.hints.roles[lowest(roles)][owner] |= slots
        roles = without_lowest(roles)
    themes, wanted_cores = source.themes, source.wanted_cores
    while themes:
        tables.hints.themed[lowest(themes)][owner] |= slots
        themes = without_lowest(themes)
    while wanted_cores:
        tables.hints.wanting[lowest(wanted_cores)][owner] |= slots
        wanted_cores = without_lowest(wanted_cores)
    tables.hints.action_damage[owner] += source.potential.damage * count(slots) * (kind == CardType.ACTION)
    if kind == CardType.EVO and bakugan != NOBODY:
        tables.hints.evos_for[bakugan] |= slots
    for each in range(BAKUGAN):
        by_group = source.changes_attacks if each % (1 << TEAM_SHIFT) == TEAM_SIZE else source.changes_team
        tables.affecting[each][owner] |= slots if by_group or (source.changes_itself and each == bakugan) else 0
    if kind == CardType.ACTION or kind == CardType.HERO or (kind == CardType.EVO and bakugan != NOBODY):
        (tables.plain if source.is_plain else tables.particular)[owner] |= slots
        tables.responses[owner] |= slots * source.is_response
        for energy in range(0 if source.has_price else source.printed.cost, DEAREST_LISTED + 1):
            tables.costing_at_most[energy][owner] |= slots


@kernel
def _rate_cores(tables: Tables, bakugan: int, faction: int) -> None:
    """A core that is not known counts as the mean of those that look alike."""
    powers, damages = tables.hints.core_power, tables.hints.core_damage
    for index in range(CORES):
        core = tables.cores[index]
        is_earned = core.bonus_factions & faction != 0
        powers[bakugan, 1, index] = core.power + core.bonus_power * is_earned
        damages[bakugan, 1, index] = core.damage + core.bonus_damage * is_earned
    for index in range(CORES):
        power, damage, alike, first = 0.0, 0.0, 0, index - index % CORES_A_SIDE
        for other in range(first, first + CORES_A_SIDE):
            if tables.cores[other].type == tables.cores[index].type:
                power, damage, alike = power + powers[bakugan, 1, other], damage + damages[bakugan, 1, other], alike + 1
        powers[bakugan, 0, index], damages[bakugan, 0, index] = power / alike, damage / alike


@kernel
def _write_deck(
    cards: list[LibraryCard], steps: list[LibraryStep], draft: Draft, owner: int, tables: Tables, written: int
) -> int:
    """Copies of a card share its steps. Returns how many steps have been written by then."""
    deck, first = draft.lists[owner], owner << OWNER_SHIFT
    for slot in range(SLOTS):
        if deck.cards[slot] == NOBODY or tables.cards[first + slot].copies:
            continue
        source, copies = cards[deck.cards[slot]], 0
        for other in range(slot, SLOTS):
            copies |= (deck.cards[other] == deck.cards[slot]) << other
        tables.cards[first + slot] = source.printed
        card = tables.cards[first + slot]
        card.copies, card.rank = copies, deck.ranks[slot]
        card.bakugan = NOBODY if deck.places[slot] == NOBODY else (owner << TEAM_SHIFT) + deck.places[slot]
        _move_clauses(card, written)
        _write_steps(cards, steps, draft, source, tables, written)
        _join_sets(tables, source, owner, card.bakugan, copies)
        if card.type == CardType.CHARACTER:
            _rate_cores(tables, card.bakugan, card.faction)
        while copies:
            tables.cards[first + lowest(copies)] = card
            tables.hints.potentials[first + lowest(copies)] = source.potential
            tables.hints.yields[first + lowest(copies)] = source.yields
            tables.hints.yields[first + lowest(copies)].origin = written
            copies = without_lowest(copies)
        written += source.part_count
    return written


@kernel
def _blank(item: Item) -> None:
    item.progress, item.home, item.left = Progress.ANNOUNCED, Zone.NOWHERE, UNBEGUN
    item.bakugan = item.last_card = item.last_core = NOBODY
    item.mode = item.first_share = UNCHOSEN
    for slot in range(MOST_SELECTIONS):
        item.chosen[slot] = UNCHOSEN


@kernel
def _seat(state: State, tables: Tables, side: int, deck: DeckDraft) -> None:
    public, private, first = state.public, state.private[side], side << OWNER_SHIFT
    player = public.players[side]
    player.active, player.live = side << TEAM_SHIFT, tables.of_type[CardType.CHARACTER][side]
    private.side, private.aim, private.flip = side, NOBODY, NOBODY
    for slot in range(LARGEST_DECK):
        if deck.cards[slot] != NOBODY:
            state.hidden.decks[side][slot], player.deck_count = first + slot, slot + 1
    # The number after the Characters' is a card of zeros, which stands for the side's attacks.
    for place in range(TEAM_SIZE + 1):
        public.top[(side << TEAM_SHIFT) + place] = first + LARGEST_DECK + place
    for place in range(CORES_A_SIDE):
        private.cores[place] = side * CORES_A_SIDE + place
        public.known_cores[side * CORES_A_SIDE + place] = NOBODY


@kernel
def assemble(cards: list[LibraryCard], steps: list[LibraryStep], draft: Draft, tables: Tables, opening: State) -> None:
    clear_record(tables)
    clear_record(opening)
    tables.options, written = draft.options, 0
    _blank(tables.blank_item)
    tables.blank_turn.victor = opening.public.turn.victor = opening.public.glimpsed_deck = NOBODY
    opening.public.field = (1 << CORES) - 1
    for core in range(CORES):
        tables.cores[core] = cards[draft.lists[core // CORES_A_SIDE].cores[core % CORES_A_SIDE]].core
        for types in range(len(tables.places_of_types)):
            tables.places_of_types[types] |= contains(types, tables.cores[core].type) << core
    for side in range(2):
        written = _write_deck(cards, steps, draft, side, tables, written)
        _seat(opening, tables, side, draft.lists[side])
