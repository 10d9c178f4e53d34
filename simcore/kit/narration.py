"""A user's game in words, for a replay and for a person who plays it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from simcore.contract.cards import Card
from simcore.contract.events import Event, Narrator, SeatView, Sight
from simcore.contract.scenes import Offer, Piece, Scene, Zone
from simcore.contract.status import NOBODY
from simcore.kit.card_pool import TEXT
from simcore.kit.declared import has_secret_numbers
from simcore.kit.layout import CHOICE, TURN, Layout
from simcore.kit.named_actions import unpacked, wordings_of
from simcore.kit.pile_fields import PilePlace, numbers_in
from simcore.kit.piles import ENTRY, ENTRY_BITS, NO_CARD

_UNSEEN = "a card"
_MANY = 8
"""Different cards in a pile."""


class KitNarrator(Narrator):
    def __init__(self, declared: Any, layout: Layout, cards: Sequence[Card], sides: tuple[str, str]) -> None:
        """`cards` are those of the pool."""
        self.declared, self.layout, self._cards, self.sides = declared, layout, cards, sides
        self.sentences = dict(enumerate(declared.events.items()))
        self.sentences |= {TURN: (Event.TURN, "Turn {amount}: {side}."), CHOICE: ("choice", "{side} chooses {amount}.")}
        self.wordings = list(wordings_of(declared).items()) if layout.names_actions else []

    def card(self, card: int) -> Card:
        return self._cards[(int(card) & ENTRY) - 1]

    def name_of(self, card: int) -> str:
        return "nothing" if card == NO_CARD else self.card(card).name

    def tell(self, event: Any, name_of: Callable[[int], str] | None = None) -> Event:
        name_of, side, amount = name_of or self.name_of, self.sides[event.side], int(event.amount)
        if event.kind == CHOICE and self.wordings:
            name, card, _, number = unpacked(amount)
            words = f"{side}: {self.action_words(amount, name_of)}."
            return Event(self.wordings[name][0], int(event.side), words, name_of(card) if card else "", number)
        (kind, sentence), card = self.sentences[event.kind], int(event.card)
        words = sentence.format(side=side, amount=amount, card=name_of(card), target=name_of(int(event.target)))
        return Event(kind, int(event.side), words, name_of(card) if card else "", amount)

    def action_words(self, action: int, name_of: Callable[[int], str]) -> str:
        place, card, target, number = unpacked(action)
        name, wording = self.wordings[place]
        if wording:
            return wording.format(card=name_of(card), target=name_of(target), number=number or 0)
        words = [name, *([name_of(card)] if card else []), *([f"on {name_of(target)}"] if target else [])]
        return " ".join([*words, *([] if number is None else [f"({number})" if card else str(number)])])

    def title_of(self, place: PilePlace) -> str:
        return place.title if place.side is None else f"{self.sides[place.side]}'s {place.title}"

    def draw(self, state: Any) -> str:
        parts = [("public", state.public, "public"), ("hidden", state.hidden, "hidden")]
        parts += [(side, private, "private") for side, private in zip(self.sides, state.private, strict=True)]
        lines = list(self.number_lines(parts))
        for place in sorted(self.layout.piles.places, key=lambda place: place.side or 0):
            part = state.private[place.side] if place.field.part == "private" else state[place.field.part]
            names = list(map(self.name_of, cards_in(part, place)))
            held = ", ".join(name if count == 1 else f"{count} {name}" for name, count in _grouped(names, place))
            lines.append(f"    {self.title_of(place)} ({len(names)}){': ' if held else ''}{held}")
        return "\n".join(lines)

    def number_lines(self, parts: Iterable[tuple[str, Any, str]]) -> Iterator[str]:
        for label, record, part in parts:
            values = {name: record.own[name].tolist() for name in numbers_in(self.declared, part)}
            if values and not self.wordings:
                yield f"    {label}: {', '.join(f'{name} {value}' for name, value in values.items())}"
            elif values:
                whose = "" if part == "public" else f" ({label})"
                yield from (
                    f"    {name.replace('_', ' ')}{whose}: {self._shown(v, part)}" for name, v in values.items()
                )

    def _shown(self, value: Any, part: str) -> str:
        if isinstance(value, list) and len(value) == 2 and part != "private":
            return ", ".join(f"{side} {each}" for side, each in zip(self.sides, value, strict=True))
        return str(value)


def _grouped(cards: Sequence[Any], place: PilePlace) -> list[tuple[Any, int]]:
    """With the copies of each. A short row on the table keeps its order, which a list of numbers may follow."""
    if place.field.part == "public" and len(cards) <= _MANY:
        return [(card, len(list(copies))) for card, copies in groupby(cards)]
    return list(Counter(cards).items())


def cards_in(part: Any, place: PilePlace) -> list[int]:
    pile = part.piles[place.field.first + place.position]
    return list(pile.cards[: pile["count"]].tolist())


class KitSeatView(SeatView):
    def __init__(self, narrator: KitNarrator, side: int) -> None:
        self._narrator, self._side, self._piles = narrator, side, narrator.layout.piles

    def scene(self, sight: Sight) -> Scene:
        """The other side's piles come first, and the person's own last."""
        parts = [("public", sight.public, "public"), ("yours", sight.private, "private")]
        order = {1 - self._side: 0, None: 1, self._side: 2}
        places = sorted(self._piles.places, key=lambda place: (order[place.side], place.field.part == "private"))
        zones = tuple(self._zone(sight, place) for place in places)
        return Scene(zones=zones, text="\n".join(self._narrator.number_lines(parts)))

    def _seen(self, sight: Sight, place: PilePlace) -> list[int] | None:
        if place.field.part == "public":
            return cards_in(sight.public, place)
        return cards_in(sight.private, place) if place.field.part == "private" and place.side == self._side else None

    def _zone(self, sight: Sight, place: PilePlace) -> Zone:
        side, title = NOBODY if place.side is None else place.side, self._narrator.title_of(place)
        title = title[0].upper() + title[1:]
        if (cards := self._seen(sight, place)) is None:
            size = int(sight.public.sizes[place.number - self._piles.room["public"]].sum())
            backs = [Piece(f"{size} card{'' if size == 1 else 's'}", side, "face down", is_resting=True)]
            return Zone(title, side, tuple(backs if size else ()), is_small=True)
        held = _grouped(list(map(self._narrator.card, cards)), place)
        pieces = tuple(self._piece(card, count, side) for card, count in held)
        return Zone(title, side, pieces, is_small=len(pieces) > _MANY and place.field.part == "public")

    def _piece(self, card: Card, copies: int, side: int) -> Piece:
        pool = self._narrator.layout.pool
        columns = (each for each in pool.columns if each.name in pool.kinds and each.name != TEXT)
        values = {each.name: card[each.name] for each in columns if each.step or not isinstance(card[each.name], int)}
        words = [
            name if value == "true" else value if isinstance(value, str) else f"{name} {value}"
            for name, value in values.items()
            if value and value != "false"
        ]
        name = card.name if copies == 1 else f"{copies} × {card.name}"
        return Piece(
            name, side, ", ".join(words).replace("_", " "), key=_key_of(card), about=card.values.get(TEXT) or ""
        )

    def tell(self, event: Any, before: Sight, after: Sight) -> Event | None:
        """A secret that is a number could be in any of the other side's events, and a card's in any amount."""
        narrator, declared = self._narrator, self._narrator.declared
        if event.side == self._side or event.kind == TURN:
            return narrator.tell(event)
        kind, sentence = narrator.sentences[event.kind]
        has_secret_piles = any(field.part != "public" for field in self._piles.fields)
        may_give_one_away = event.kind != CHOICE and "{amount" in sentence and kind not in dict(narrator.wordings)
        if has_secret_numbers(declared) or (has_secret_piles and may_give_one_away):
            return None

        def name_of(card: int) -> str:
            is_still_unseen = card > ENTRY and not self._came_into_sight(card, before, after)
            return _UNSEEN if is_still_unseen else narrator.name_of(card)

        return narrator.tell(event, name_of)

    def _came_into_sight(self, card: int, before: Sight, after: Sight) -> bool:
        place = (card >> ENTRY_BITS) - 1, card & ENTRY
        return bool(after.public.unseen[place] < before.public.unseen[place])

    def offer(self, sight: Sight, action: Any) -> Offer:
        narrator = self._narrator
        if not narrator.wordings:
            return Offer(f"Action {action.value}")
        _, card, target, _ = unpacked(int(action.value))
        shown = {each & ENTRY for place in self._piles.places for each in self._seen(sight, place) or ()}
        keys = [_key_of(narrator.card(each)) if each & ENTRY in shown else "" for each in (card, target)]
        words = narrator.action_words(int(action.value), narrator.name_of)
        # With one click, a card that has only one use is played.
        source, aim = keys if target else ("", keys[0])
        return Offer(words[0].upper() + words[1:], source, aim)


def _key_of(card: Card) -> str:
    return f"card-{card.tag}"
