"""What a user marks their code with. Importing this loads no compiler."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from simcore.errors import InputError


@dataclass(frozen=True)
class UserPolicy:
    function: Callable[..., Any]

    @property
    def name(self) -> str:
        return self.function.__name__


def policy(function: Callable[..., Any]) -> UserPolicy:
    """Marks a function `(view, actions)` that returns one of the actions, so that it can be given as a `policy`.

    It is compiled afresh for each study. `actions.default` is what the game's default policy would do.
    """
    if not inspect.isfunction(function):
        raise InputError("write @analysis.policy, with no brackets, above a plain function")
    if len(inspect.signature(function).parameters) != 2:
        place = f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"
        raise InputError(f"{place}: a policy takes two arguments: (view, actions)")
    return UserPolicy(function)


class Game:
    """The base of a game of your own. Its methods are compiled, with `self` as the game in play.

    Write `setup(self)`, `legal_actions(self)` and `apply(self, action)`. A game with secrets outside its piles also
    needs `redeal(self, side)`, and `margin(self)` helps a search. A function marked `@analysis.policy` is a policy.
    """

    sides: ClassVar[tuple[str, str]] = ("first", "second")
    rules: ClassVar[Any] = {}
    """The default of each rule option: a whole number, a fraction, or True or False."""
    public: ClassVar[Any] = {}
    private: ClassVar[Any] = {}
    hidden: ClassVar[Any] = {}
    """These three are the opening value of each field. Each side has its own `private`.

    A field is a number, a list of numbers, a pile of cards such as `[]`, or a pile for each side: `[[], []]`.
    """
    actions: ClassVar[Any] = ()
    """The names that `self.offer` may give an action. As a dict, it also gives each one's wording."""
    metrics: ClassVar[Any] = ()
    """The names of the counts that each side keeps."""
    events: ClassVar[Any] = {}
    """By kind: the sentence for `self.tell`, in which `{side}`, `{card}`, `{target}` and `{amount}` are filled in."""
    weights: ClassVar[Any] = {}
    """The default of each number that its policies read, and `tune` improves."""
    cards: ClassVar[Any] = {}
    """The name of a spreadsheet with a row for each card, or else a dict of each card's values by its name."""
    lists: ClassVar[Any] = {}
    """By name: the list's file, or the names of its cards. Or else a folder. The first two are the defaults."""
    deck_rules: ClassVar[Any] = {}
    """What makes a list legal: `size`, `copies`, `at_least`, `at_most`, `different`, `total`, `apart` and `needs`."""
    mechanics: ClassVar[Any] = {}
    """By name: the actions that `impact` forbids a side, to see what they are worth."""
    pace: ClassVar[int | None] = None
    """Its games a second on one core, by which studies are sized. If it is not given, it is measured."""
