"""Piles as a user's code sees them: like lists of cards, among the other fields of their part."""

from typing import Any

from simcore.compiler.jit import for_any_types
from simcore.contract.views import Field, View, sequence
from simcore.kit.pile_fields import PileField, PileFields
from simcore.kit.piles import (
    NO_SUCH_PLACE,
    OWNER_BITS,
    OWNERS,
    append,
    clear,
    copies_in,
    draw,
    insert,
    move_all,
    pile_at,
    place_of,
    pop,
    shuffle,
)

_IN_PLACE = "A pile is changed in place, with clear(), append() or extend()"
_NEXT_PILE = 1 << OWNER_BITS
_NEXT_OWNER = 1


def _extend(self: Any, cards: Any) -> None:
    # The cards may be this very pile.
    for card in [each for each in cards]:  # noqa: C416
        self.append(card)


def _reverse(self: Any) -> None:
    self[:] = self[::-1]


@for_any_types
def _replace(state: Any, pile: int, position: int, card: int) -> None:
    pop(state, pile, position)
    insert(state, pile, position, card)


def pile_view(card: View) -> View:
    pile = sequence(
        "pile",
        lambda state, it: pile_at(state, it).count,
        lambda state, it, position: pile_at(state, it).cards[position],
        card,
    )
    pile.beyond, pile.is_fixed_because = NO_SUCH_PLACE, _IN_PLACE
    pile.set_item = Field(
        "", lambda state, it, position, item: _replace(state, it, position, item), takes={"item": card}
    )
    pile.fields["extend"] = Field("", _extend, makes_arrays=True)
    for name, function in {
        "append": lambda state, it, card: append(state, it, card),
        "insert": lambda state, it, position, card: insert(state, it, position, card),
        "count": lambda state, tables, it, card: copies_in(pile_at(state, it), tables, card),
        "index": lambda state, tables, it, card: place_of(pile_at(state, it), tables, card),
        "remove": lambda state, tables, it, card: pop(state, it, place_of(pile_at(state, it), tables, card)),
    }.items():
        pile.add_method(name, "", function, card if name == "remove" else None, card=card)
    pile.fields["copy"] = Field("", lambda self: self[:], is_called=True, makes_arrays=True)
    pile.fields["reverse"] = Field("", _reverse, is_called=True, makes_arrays=True)
    pile.add_method("pop", "", lambda state, it, position=-1: pop(state, it, position), card)
    pile.add_method("clear", "", lambda state, it: clear(state, it))
    pile.add_method("shuffle", "", lambda state, it: shuffle(state, pile_at(state, it)))
    pile.add_method("draw", "", lambda state, it, pile, count=1: draw(state, it, pile, count), pile=pile)
    pile.add_method("move_all", "", lambda state, it, pile: move_all(state, it, pile), pile=pile)
    pile.add_method(
        "move",
        "",
        lambda state, tables, it, card, pile: append(
            state, pile, pop(state, it, place_of(pile_at(state, it), tables, card))
        ),
        card=card,
        pile=pile,
    )
    return pile


@for_any_types
def seen_pile(public: Any, private: Any, pile: int) -> Any:
    """For a policy, whose own piles are numbered straight after the public ones."""
    number = pile >> OWNER_BITS
    return public.piles[number] if number < len(public.piles) else private.piles[number - len(public.piles)]


def seen_pile_view(card: View) -> View:
    pile = sequence(
        "pile",
        lambda public, private, it: seen_pile(public, private, it).count,
        lambda public, private, it, position: seen_pile(public, private, it).cards[position],
        card,
    )
    pile.beyond, pile.is_fixed_because = NO_SUCH_PLACE, "A policy only looks"
    for name, function in {
        "count": lambda public, private, tables, it, card: copies_in(seen_pile(public, private, it), tables, card),
        "index": lambda public, private, tables, it, card: place_of(seen_pile(public, private, it), tables, card),
    }.items():
        pile.add_method(name, "", function, card=card)
    return pile


def _row(count: int, step: int, inner: View) -> View:
    row = sequence("list of piles", lambda: count, lambda it, position: it + position * step, inner)
    row.is_fixed_because = _IN_PLACE
    return row


def _field(field: PileField, pile: View, first: int, a_side: int = 0) -> Field:
    """The part's own subject is its side, and `a_side` is what that adds to the pile."""
    for axis in reversed(range(len(field.shape))):
        pile = _row(field.shape[axis], field.stride(axis) * _NEXT_PILE + _NEXT_OWNER * (axis == field.side_axis), pile)
    return Field("", lambda it: first + it * a_side, pile)


def part_view(fields: PileFields, part: str, pile: View, numbers: Any) -> View:
    """`numbers` gives the record of the part's other fields."""
    a_side = fields.room[part] * _NEXT_PILE + _NEXT_OWNER if part == "private" else 0
    own = {each.name: _field(each, pile, fields.first_of(each).pile, a_side) for each in fields.of_part(part)}
    return View(part, own, rest=Field("", numbers), is_fixed_because=_IN_PLACE)


def own_part_view(fields: PileFields, pile: View, numbers: Any) -> View:
    """The private part, as a policy has it."""
    own = {
        each.name: _field(each, pile, (fields.room["public"] + each.first) * _NEXT_PILE)
        for each in fields.of_part("private")
    }
    return View("private", own, rest=Field("", numbers))


@for_any_types
def size_of(public: Any, number: int) -> int:
    """Of a secret pile."""
    size = 0
    for origin in range(OWNERS):
        size += int(public.sizes[number - len(public.piles), origin])
    return size


def sizes_view(fields: PileFields) -> View:
    """Of the secret piles, which everybody can count. A private one is by side first."""

    def row(count: int, step: int, inner: View | None) -> View:
        if inner:
            return sequence("sizes", lambda: count, lambda it, position: it + position * step, inner)
        return sequence(
            "sizes", lambda: count, lambda public, it, position: size_of(public, it + position * step), None
        )

    def field_for(field: PileField) -> Field:
        number, view = fields.first_of(field).number, None
        for axis in reversed(range(len(field.shape))):
            view = row(field.shape[axis], field.stride(axis), view)
        view = row(2, fields.room["private"], view) if field.part == "private" else view
        return Field("", lambda: number, view) if view else Field("", lambda public: size_of(public, number))

    return View("sizes", {field.name: field_for(field) for field in fields.fields if field.part != "public"})
