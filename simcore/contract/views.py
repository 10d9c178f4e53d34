"""Views: the named fields through which a user's code sees a game.

A field is worked out only when it is read, and compiled only if it is used. Users never touch a game's own records,
so those can change without breaking their code, and nothing hidden is within its reach.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from simcore.contract.cards import Card, CardTable
from simcore.errors import fold, unknown

SUBJECT = "it"
"""The parameter that says which action, card or side a view is on."""
FRACTION = "share"
"""The one parameter of a method that need not be whole."""

NameLookup = Callable[[str, CardTable], Sequence[int]]


@dataclass(frozen=True, eq=False)
class Field:
    about: str
    function: Any
    """Its parameters are, by name, parts of the position or the subject. Any others make it a method."""
    gives: "View | None" = None
    """Then the function gives that view's subject."""
    look_up_name: NameLookup | None = None
    """For a method whose first argument is a name in quotes: its meanings. The result is true if it is for any."""
    is_called: bool = False
    """It is a method even without arguments."""
    makes_arrays: bool = False
    """It copies an array or gives a slice of one, which a kernel may not."""
    takes: "Mapping[str, View]" = field(default_factory=dict)
    """By parameter: the view whose subject it is given. The others are given numbers."""
    otherwise: "Field | None" = None
    """The method to call where the arguments do not fit this one."""

    @cached_property
    def parameters(self) -> list[str]:
        return list(self._signature.parameters)

    @cached_property
    def defaults(self) -> dict[str, Any]:
        parameters = self._signature.parameters.values()
        return {each.name: each.default for each in parameters if each.default is not each.empty}

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(getattr(self.function, "py_func", self.function))

    @property
    def is_own(self) -> bool:
        """It is a user's method, which takes the view itself."""
        return self.parameters[:1] == ["self"]


@dataclass(eq=False)
class View:
    name: str
    fields: dict[str, Field] = field(default_factory=dict)
    length: Field | None = None
    item: Field | None = None
    """These two make it a sequence. `item` takes a `position`."""
    beyond: str = "an index is beyond the end of a list"
    set_item: Field | None = None
    """It takes a `position` and an `item`."""
    rest: Field | None = None
    """It gives the record or the view in which any other name is looked up."""
    is_fixed_because: str = ""
    """What to say to code that sets one of its fields."""
    lacking: str = ""
    """What to say to code that uses a name that it has not."""
    words: Mapping[str, int] = field(default_factory=dict)
    """The subjects that code may name in quotes."""
    family: str = ""
    """Views of one family have the same subjects, and so can be compared."""
    key: Field | None = None
    """What `==` compares, if not the subject."""
    stands_for: tuple[str, ...] = ()
    """The fields that take its place where it is of the wrong kind itself."""
    truth: Field | None = None
    """What `if` asks of it, unless it is a sequence."""
    example: str = ""
    """A field of it that is a number, for messages."""

    def add(self, name: str, about: str, function: Any, gives: "View | None" = None) -> None:
        self.fields[name] = Field(about, function, gives)

    def add_method(self, name: str, about: str, function: Any, gives: "View | None" = None, /, **takes: "View") -> None:
        self.fields[name] = Field(about, function, gives, is_called=True, takes=takes)

    def is_like(self, other: "View") -> bool:
        return self is other or (bool(self.family) and self.family == other.family)

    def subject_named(self, text: str) -> int:
        found = self.words.get(text)
        if found is None:
            found = next((subject for word, subject in self.words.items() if fold(word) == fold(text)), None)
        if found is None:
            raise unknown(self.name, text, filter(None, self.words))
        return found

    def add_card_test(self, name: str, about: str, function: Any, fits: Callable[[Card], bool], kind: str) -> None:
        """`function` takes a card's `tag`. A card that `fits` is of the `kind` that it could be true for."""

        def tags_of(text: str, cards: CardTable) -> list[int]:
            tags = [card.tag for card in cards.matching(text) if fits(card)]
            if not tags:
                raise unknown(kind, text, (each for card in cards if fits(card) for each in (card.name, card.id)))
            return tags

        self.fields[name] = Field(about, function, look_up_name=tags_of)


def sequence(name: str, length: Any, item: Any, gives: View | None) -> View:
    return View(name, length=Field("", length), item=Field("", item, gives))


@dataclass(frozen=True)
class PolicyViews:
    """The two arguments of a user's policy, and each of the actions."""

    view: View
    actions: View
    action: View
