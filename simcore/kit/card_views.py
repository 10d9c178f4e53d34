"""Cards, their words and named actions, as a user's code sees them."""

from typing import Any

from simcore.compiler.jit import for_any_types
from simcore.contract.views import Field, View, sequence
from simcore.errors import KernelError
from simcore.kit.card_pool import TEXT, CardPool, Kind
from simcore.kit.named_actions import card_of, name_of, number_of, target_of, wordings_of
from simcore.kit.piles import ENTRY, NO_CARD, identity

WORD = "word"
_FIXED = "All copies of a card share its values. Keep what changes in a field of your own"


@for_any_types
def _card_named(tables: Any, word: int) -> int:
    for entry in range(1, 1 + tables.card_count):
        if tables.pool[entry].name == word:
            return entry
    raise KernelError("that word is not the name of a card")


class CardViews:
    def __init__(self, pool: CardPool) -> None:
        self._pool = pool
        self.card = View("card", words=pool.entries, is_fixed_because=_FIXED, stands_for=("name",))
        self.card.key = Field("", lambda tables, it: identity(tables, it))
        self.card.truth = Field("", lambda it: it != NO_CARD)
        self.card.example = next(iter(pool.numbers), "")
        self.card.add("name", "", lambda tables, it: tables.pool[it & ENTRY].name, self._word("name", "card"))
        self.card.fields |= {name: self._column(name, kind) for name, kind in pool.kinds.items() if name != TEXT}

    def _word(self, column: str, name: str) -> View:
        word = View(name, words=self._pool.words_in(column), family=WORD, stands_for=("card",))
        word.add("card", "The card of that name", lambda tables, it: _card_named(tables, it), self.card)
        word.truth = Field("", lambda it: it != 0)
        return word

    def _column(self, name: str, kind: Kind) -> Field:
        pool = self._pool
        place = {Kind.WORD: pool.categories, Kind.FRACTION: pool.fractions}.get(kind, pool.numbers).index(name)
        if kind == Kind.WORD:
            return Field("", lambda tables, it: tables.pool[it & ENTRY].words[place], self._word(name, name))
        if kind == Kind.FRACTION:
            return Field("", lambda tables, it: tables.pool[it & ENTRY].fractions[place])
        if kind == Kind.FLAG:
            return Field("", lambda tables, it: tables.pool[it & ENTRY].numbers[place] != 0)
        return Field("", lambda tables, it: tables.pool[it & ENTRY].numbers[place])

    def add_to(self, view: View) -> None:
        """Of `self`, or of a policy's view."""
        one_list = sequence(
            "list",
            lambda tables, it: tables.sizes[it],
            lambda tables, it, position: tables.lists[it, position],
            self.card,
        )
        one_list.is_fixed_because = "A side's list never changes. Put its cards in a pile"
        table = sequence("list", lambda tables: tables.card_count, lambda position: position + 1, self.card)
        lists = sequence("cards", lambda: 2, lambda position: position, one_list)
        view.add("cards", "By side: its list, in order", lambda: 0, lists)
        view.add("all_cards", "One of each card in the table", lambda: 0, table)
        view.add_method("card", "The card of that name", lambda name: name, self.card, name=self.card)


def action_names(declared: Any) -> View:
    return View("action", words={name: number for number, name in enumerate(wordings_of(declared))})


def action_view(names: View, card: View | None) -> View:
    """Its subject is the action as it was packed. It stands for its card too, so `action.cost` is the card's."""
    action = View("action", stands_for=("name", "number"), example="number")
    action.add("name", "As it was offered", lambda it: name_of(it), names)
    action.add("number", "As it was offered, or else 0", lambda it: number_of(it))
    if card:
        action.add("card", "As it was offered", lambda it: card_of(it), card)
        action.add("target", "As it was offered", lambda it: target_of(it), card)
        action.rest, action.stands_for = action.fields["card"], ("name", "card", "number")
    return action


def add_named_action(action: View, names: View, card: View | None) -> None:
    """The same fields, for a policy's action, whose subject is its place among the legal ones."""
    action.add("name", "As it was offered", lambda actions, it: name_of(int(actions.values[it])), names)
    action.add("number", "As it was offered, or else 0", lambda actions, it: number_of(int(actions.values[it])))
    action.stands_for, action.example = ("name", "number"), "number"
    if card:
        action.add("card", "As it was offered", lambda actions, it: card_of(int(actions.values[it])), card)
        action.add("target", "As it was offered", lambda actions, it: target_of(int(actions.values[it])), card)
        action.rest, action.stands_for = action.fields["card"], ("name", "card", "number")
