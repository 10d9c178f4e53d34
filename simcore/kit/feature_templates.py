"""The kernels that describe piles and named actions. `simcore.kit.features` binds the names below."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simcore.compiler.addresses import clear_record
from simcore.compiler.jit import for_any_types
from simcore.contract.features import MOST_KINDS, Features
from simcore.kit.named_actions import CHOOSE, card_of, name_of, number_of, target_of
from simcore.kit.pile_views import seen_pile, size_of
from simcore.kit.piles import ENTRY, NO_CARD, OWNER_BITS, OWNERS
from simcore.players.learned.fields import STEPS_IN_ONE, note_number
from simcore.players.learned.noting import note_as

Public: TypeAlias = Any
Private: TypeAlias = Any
Actions: TypeAlias = Any
Tables: TypeAlias = Any
PolicyState: TypeAlias = Any
Notes: TypeAlias = Any

note_public: Callable[..., int]
note_private: Callable[..., int]
note_piles: Callable[..., None]
note_card: Callable[..., None]
add_card: Callable[..., None]
note_summary: Callable[..., None]
WHOLES: int
COLUMNS: int
FIGURES: int
TRAIT_COUNT: int
TRAITS: NDArray[np.int64]
"""By column of words, with the name last, and then by word: its trait, or -1."""
SEEN: NDArray[np.int64]
"""The numbers of the piles that a side sees."""
SECRET: NDArray[np.int64]
FIRST_SUMMARY: int
FIRST_SIZE: int
FIRST_OF_A_CARD: int
ACTION_NUMBER: int
"""These four are places among the numbers."""
TRAIT_COUNTS: int
CARD_TRAITS: int
ACTION_NAMES: int
"""These three are groups."""


class Figure(IntEnum):
    """A game with many piles and columns gets only the first."""

    TOTAL = 0
    HIGHEST = 1
    TOP = 2


@for_any_types
def _value(card: Any, column: int, wholes: int) -> int:
    if column < wholes:
        return int(card.numbers[column])
    return int(card.fractions[column - wholes] * STEPS_IN_ONE)


@for_any_types
def _trait(card: Any, column: int, traits: Any) -> int:
    word = card.name if column == len(traits) - 1 else card.words[column]
    return int(traits[column, word]) if word < traits.shape[1] else -1


def add_to_summary(notes: Notes, tables: Tables, entry: int, copies: int) -> None:
    card = tables.pool[entry]
    for column in range(COLUMNS):
        value = _value(card, column, WHOLES)
        notes.figures[column, Figure.TOTAL.value] += value * copies
        notes.figures[column, Figure.HIGHEST.value] = max(notes.figures[column, Figure.HIGHEST.value], value)
        notes.figures[column, Figure.TOP.value] = value
    for column in range(len(TRAITS)):
        trait = _trait(card, column, TRAITS)
        if trait >= 0:
            notes.traits[trait] += copies
    notes.cards += copies


def note_one_summary(notes: Notes, features: Features, pile: int, has_a_top: bool) -> None:
    """It also empties the notes for the next."""
    first = FIRST_SUMMARY + pile * (1 + COLUMNS * FIGURES)
    note_number(features, first, notes.cards)
    for column in range(COLUMNS):
        for figure in range(FIGURES):
            if has_a_top or figure != Figure.TOP:
                note_number(features, first + 1 + column * FIGURES + figure, notes.figures[column, figure])
    for trait in range(TRAIT_COUNT):
        note_as(features, TRAIT_COUNTS, pile * TRAIT_COUNT + trait, notes.traits[trait])
    clear_record(notes)


def note_all_piles(public: Public, private: Private, tables: Tables, notes: Notes, features: Features) -> None:
    for index in range(len(SEEN)):
        pile = seen_pile(public, private, SEEN[index] << OWNER_BITS)
        for place in range(pile.count):
            add_card(notes, tables, pile.cards[place] & ENTRY, 1)
        note_summary(notes, features, index, SEEN[index] < len(public.piles))
    for origin in range(OWNERS):
        for entry in range(1, len(tables.pool)):
            if public.unseen[origin, entry]:
                add_card(notes, tables, entry, public.unseen[origin, entry])
        note_summary(notes, features, len(SEEN) + origin, False)
    for index in range(len(SECRET)):
        note_number(features, FIRST_SIZE + index, size_of(public, SECRET[index]))


def note_no_piles(public: Public, private: Private, tables: Tables, notes: Notes, features: Features) -> None:
    return


def note_one_card(tables: Tables, features: Features, role: int, entry: int) -> None:
    card = tables.pool[entry]
    for column in range(COLUMNS):
        note_number(features, FIRST_OF_A_CARD + role * COLUMNS + column, _value(card, column, WHOLES))
    for column in range(len(TRAITS)):
        trait = _trait(card, column, TRAITS)
        if trait >= 0:
            note_as(features, CARD_TRAITS, role * TRAIT_COUNT + trait, 1)


def note_no_card(tables: Tables, features: Features, role: int, entry: int) -> None:
    return


def describe_position(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
) -> None:
    note_public(public, features)
    note_private(private, features)
    note_piles(public, private, tables, notes, features)


def describe_action(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    index: int,
    features: Features,
) -> None:
    action = actions.values[index]
    name, number = name_of(action), number_of(action)
    features.kind = (name + number * (name == CHOOSE)) % MOST_KINDS
    note_as(features, ACTION_NAMES, 0, name + 1)
    note_number(features, ACTION_NUMBER, number)
    for role, card in enumerate((card_of(action), target_of(action))):
        if card != NO_CARD:
            note_card(tables, features, role, card & ENTRY)
