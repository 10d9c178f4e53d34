"""Lenses: the named fields through which a user's code sees a game.

A field is worked out only when it is read, and compiled only if it is used. Users never touch a game's own records,
so those can change without breaking their code, and nothing hidden is within its reach.
"""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numba

from simcore.addresses import far
from simcore.cards import Card, CardTable
from simcore.errors import unknown
from simcore.jit import NO_WRAPPERS, OPTIONS, inlined
from simcore.streams import Stream, below

SUBJECT = "it"
"""The parameter that says which action, card or side a lens is on."""
FRACTION = "share"
"""The one parameter of a method that need not be whole."""
_CHANCE_STEPS = 2**30

Spelling = Callable[[str, CardTable], Sequence[int]]


@dataclass(frozen=True)
class Field:
    about: str
    function: Any
    """Its parameters are, by name, parts of the position or the subject. Any others make it a method."""
    gives: "Lens | None" = None
    """Then the function gives that lens's subject."""
    spelling: Spelling | None = None
    """For a method whose first argument is a name in quotes: its meanings. The result is true if it is for any."""
    is_called: bool = False
    """It is a method even without arguments."""

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(getattr(self.function, "py_func", self.function)).parameters)

    @property
    def is_own(self) -> bool:
        """It is a user's method, which takes the lens itself."""
        return self.parameters[:1] == ["self"]

    @cached_property
    def compiled(self) -> Any:
        if hasattr(self.function, "py_func"):
            return self.function
        return numba.njit(**OPTIONS, **NO_WRAPPERS, forceinline=True, boundscheck=False)(self.function)


@dataclass(eq=False)
class Lens:
    name: str
    fields: dict[str, Field] = field(default_factory=dict)
    length: Field | None = None
    item: Field | None = None
    """These two make it a sequence. `item` takes a `position`."""
    beyond: str = "an index is beyond the end of a list"

    def add(self, name: str, about: str, function: Any, gives: "Lens | None" = None) -> None:
        self.fields[name] = Field(about, function, gives)

    def add_card_test(self, name: str, about: str, function: Any, fits: Callable[[Card], bool], kind: str) -> None:
        """`function` takes a card's `tag`. A card that `fits` is of the `kind` that it could be true for."""

        def tags_of(text: str, cards: CardTable) -> list[int]:
            tags = [card.tag for card in cards.matching(text) if fits(card)]
            if not tags:
                raise unknown(kind, text, (each for card in cards if fits(card) for each in (card.name, card.id)))
            return tags

        self.fields[name] = Field(about, function, spelling=tags_of)


def sequence(name: str, length: Any, item: Any, gives: Lens | None) -> Lens:
    return Lens(name, length=Field("", length), item=Field("", item, gives))


@inlined
def chance(dice: Stream) -> float:
    return below(dice, _CHANCE_STEPS) / _CHANCE_STEPS


class Viewpoint:
    """The two arguments of a user's policy, and each of the actions, with the fields that every game has."""

    def __init__(self, default: Any = None) -> None:
        self.view, self.action = Lens("view"), Lens("action")
        self.actions = sequence("actions", lambda actions: actions.count, lambda position: position, self.action)
        self.actions.beyond = "the policy chose an action that is not among the legal ones"
        self.view.add("side", "0 for the first side, 1 for the second", lambda public: public.status.to_move)
        self.view.add("turn", "The turns begun", lambda public: public.status.turn)
        self.view.add(
            "memory", "16 numbers of your own, zeroed before each game", numba.njit(lambda mind: mind.memory[:])
        )
        self.view.add("random", "A new number from 0 up to 1, each time it is read", lambda mind: chance(mind.dice))
        self.actions.add(
            "random", "One picked at random", lambda actions, mind: below(mind.dice, actions.count), self.action
        )
        self.action.add("index", "Its place in `actions`", lambda it: it)
        if default is not None:
            choose = far(default)
            self.actions.add(
                "default",
                "The one that `default` would take",
                lambda public, private, actions, tables, mind: choose(public, private, actions, tables, mind),
                self.action,
            )
