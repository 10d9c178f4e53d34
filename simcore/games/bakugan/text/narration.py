"""A game's events in words, and its table as text."""

import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from string import Formatter
from typing import Any

from simcore.contract.events import Event, Narrator
from simcore.contract.scenes import Piece, Scene, Zone
from simcore.contract.status import NOBODY
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.cards.names import full_name
from simcore.games.bakugan.cards.notation.phrases import change_words
from simcore.games.bakugan.cards.packing import numbered
from simcore.games.bakugan.records.log import EventKind
from simcore.games.bakugan.records.state import (
    CORES,
    CORES_A_SIDE,
    OWNER_SHIFT,
    SLOT_MASK,
    TEAM_SHIFT,
    TEAM_SIZE,
    Public,
    State,
)
from simcore.games.bakugan.records.terms import Stat

_WIDTH = 110

_WORDS = {
    EventKind.TURN: "Turn {amount}: {side} starts.",
    EventKind.DRAW: "{side} draws {card}.",
    EventKind.ENERGIZE: "{side} energizes {card}{uncharged}: {amount} Energy.",
    EventKind.SELECT: "{side} selects {card}.",
    EventKind.AIM: "{side} aims at {core}.",
    EventKind.MISS: "{bakugan} misses.",
    EventKind.OPEN: "{bakugan} opens.",
    EventKind.SAME_CORE: "Both Bakugan reach {core}, and a coin gives it to {side}.",
    EventKind.TAKE_CORE: "{bakugan} takes {core}.",
    EventKind.DROP_CORE: "{bakugan} loses {core}.",
    EventKind.PEEK: "{side} turns up {core}.",
    EventKind.REROLL: "{bakugan} rerolls.",
    EventKind.PLAY: "{side} plays {card} for {amount}.",
    EventKind.TRIGGER: "{side} resolves the trigger of {card}.",
    EventKind.COPY: "{side} copies {card}.",
    EventKind.NEGATE: "{side} negates {card}.",
    EventKind.HERO: "{card} joins {side}.",
    EventKind.EVOLVE: "{side}'s {beneath} evolves into {card}.",
    EventKind.CHANGE: "{bakugan} gets {change}.",
    EventKind.SET_POWER: "The base B-Power of {bakugan} becomes {amount}.",
    EventKind.BY_DAMAGE: "This turn's brawl is decided by damage.",
    EventKind.BRAWL: "{bakugan} brawls with {amount} {measure}.",
    EventKind.TIE: "A tie: {side} flips {card}, which costs {amount}.",
    EventKind.VICTOR: "{bakugan} is Victor.",
    EventKind.ATTACK: "{bakugan} attacks for {amount}{frost}.",
    EventKind.TEAM_ATTACK: "{bakugan} leads a Team Attack for {amount}{frost}.",
    EventKind.CARD_ATTACK: "{side} attacks for {amount} with {card}.",
    EventKind.DAMAGE: "  {side} loses {card}.",
    EventKind.STOP: "{side} is spared the last {amount} damage.",
    EventKind.RETRACT: "{bakugan} retracts.",
    EventKind.DISCARD: "{side} discards {card}.",
    EventKind.DESTROY: "{side} destroys {card}.",
    EventKind.RETURN: "{card} returns to the hand of {side}.",
    EventKind.BOTTOM: "{side} puts {card} on the bottom of its deck.",
    EventKind.SHUFFLE: "{side} shuffles {card} into its deck.",
    EventKind.SEARCH: "{side} searches its deck and takes {card}.",
    EventKind.CONTROL: "{side} takes control of {card}.",
    EventKind.REVEAL: "{side} sees {card} at the top of the deck.",
    EventKind.REORDER: "{side} puts {card} back as card {amount} from the top.",
    EventKind.GAIN: "{side} gains {amount} Energy for the turn.",
    EventKind.RECHARGE: "{side} recharges {amount} Energy.",
    EventKind.BURN: "{card} is destroyed from the Energy of {side}: {amount} left.",
    EventKind.FREEZE: "{amount} Energy of {side} is uncharged, and will not recharge this turn.",
    EventKind.COIN: "{side} flips {face}.",
    EventKind.END_TURN: "{side} ends the turn at once.",
    EventKind.IDLE: "{side} leaves {amount} Energy idle.",
}


class BakuganNarrator(Narrator):
    key = "Nothing is hidden here, though the players see neither the other's hand nor most cores on the field."

    def __init__(self, decks: Sequence[Deck], sides: tuple[str, str]) -> None:
        self._sides = sides
        self.cards, self.deck_sizes = dict(numbered(decks)), [len(deck.main) for deck in decks]
        self.names = {number: full_name(card) for number, card in self.cards.items()}
        self._cores = [core.name for deck in decks for core in deck.cores]

    def tell(self, event: Any, card_as: str = "", core_as: str = "") -> Event:
        """The last two stand for a card or a core that must not be named."""
        kind, amount, detail = EventKind(event.kind), int(event.amount), int(event.detail)
        side, card = self._sides[event.side], card_as or self.names.get(int(event.card), "")
        phrases: dict[str, Callable[[], object]] = {
            "side": lambda: side,
            "card": lambda: card,
            "bakugan": lambda: f"{side}'s {card or 'attack'}",
            "beneath": lambda: self.names[detail],
            "core": lambda: core_as or self._cores[detail],
            "amount": lambda: amount,
            "change": lambda: change_words(Stat(detail), amount),
            "measure": lambda: "damage" if detail else "B-Power",
            "uncharged": lambda: ", uncharged" if detail else "",
            "frost": lambda: f", with {detail} FrostStrike" if detail else "",
            "face": lambda: "heads" if detail else "tails",
        }
        asked = {name: phrases[name]() for _, name, _, _ in Formatter().parse(_WORDS[kind]) if name}
        has_amount = bool(asked.keys() & {"amount", "change"})
        name = kind.name.lower().replace("_", "-")
        return Event(
            name, int(event.side), _WORDS[kind].format(**asked), "" if card_as else card, amount if has_amount else None
        )

    def draw(self, state: State) -> str:
        rows = [row for side in range(2) for row in self._side_rows(state, side)]
        rows.append(("Field", ", ".join(self._core_names(state, state.public.field))))
        return "\n".join(
            textwrap.fill(f"{label:10} {text}", _WIDTH, initial_indent="    ", subsequent_indent=" " * 15)
            for label, text in rows
            if text
        )

    def scene(self, state: State) -> Scene:
        cores = Counter(self._core_names(state, state.public.field))
        field = tuple(Piece(name, detail=f"×{copies}" if copies > 1 else "") for name, copies in cores.items())
        return Scene(
            zones=(
                *self._zones(state, 1),
                Zone("Cores on the field", NOBODY, field, True),
                *self._zones(state, 0)[::-1],
            )
        )

    def _zones(self, state: State, side: int) -> list[Zone]:
        """From the player's edge of the table inwards."""
        name = self._sides[side]
        hand = (Piece(self.names[card], side, f"cost {self.cards[card]['cost']}") for card in _hand(state, side))
        heroes = (Piece(self.names[card], side, "Hero") for card in heroes_of(state.public, side))
        return [
            Zone(f"{name}: hand", side, tuple(hand), True),
            Zone(f"{name}: piles", side, self.piles(state.public, side)),
            Zone(f"{name}: in play", side, (*(self._bakugan(state, each) for each in team_of(side)), *heroes)),
        ]

    def piles(self, public: Public, side: int) -> tuple[Piece, ...]:
        player = public.players[side]
        left = int(player.deck_count)
        return (
            Piece("Deck", side, f"{left} left", min(1.0, left / self.deck_sizes[side])),
            Piece(
                "Energy",
                side,
                f"{player.charged} of {player.energy} charged",
                int(player.charged) / max(1, int(player.energy)),
            ),
            Piece("Discards", side, str(player.discard_count)),
        )

    def _bakugan(self, state: State, bakugan: int) -> Piece:
        top, is_up = int(state.public.top[bakugan]), is_open(state.public, bakugan)
        printed = f"{self.cards[top]['b_power']}B, {self.cards[top]['damage']} damage"
        detail = [
            f"{'Open' if is_up else 'Closed'}. Printed {printed}",
            *self._core_names(state, state.public.held[bakugan]),
        ]
        return Piece(self.names[top], bakugan >> TEAM_SHIFT, "\n+ ".join(detail), is_resting=not is_up)

    def _side_rows(self, state: State, side: int) -> list[tuple[str, str]]:
        public, player = state.public, state.public.players[side]
        counts = f"deck {player.deck_count}, discards {player.discard_count}, Energy {player.energy}"
        rows = [(f"{self._sides[side]}:", f"{counts} ({player.charged} charged)")]
        for bakugan in team_of(side):
            cores = ", ".join(self._core_names(state, public.held[bakugan]))
            label = "  open" if is_open(state.public, bakugan) else "  closed"
            name = self.names[public.top[bakugan]]
            rows.append((label, f"{name}, holding {cores}" if cores else name))
        for label, cards in (("  Heroes", heroes_of(state.public, side)), ("  hand", _hand(state, side))):
            rows.append((label, ", ".join(self.names[card] for card in cards)))
        return rows

    def _core_names(self, state: State, places: int) -> list[str]:
        held = (divmod(place, CORES_A_SIDE) for place in range(CORES) if int(places) >> place & 1)
        return [self._cores[state.private[side].cores[place]] for side, place in held]


def team_of(side: int) -> range:
    return range(side << TEAM_SHIFT, (side << TEAM_SHIFT) + TEAM_SIZE)


def is_open(public: Public, bakugan: int) -> bool:
    return bool(int(public.open) >> bakugan & 1)


def _hand(state: State, side: int) -> list[int]:
    return card_numbers(state.private[side].hand, side)


def heroes_of(public: Public, side: int) -> list[int]:
    own, other = public.players[side], public.players[1 - side]
    return [*card_numbers(own.heroes & ~own.stolen, side), *card_numbers(other.stolen, 1 - side)]


def card_numbers(cards: int, owner: int) -> list[int]:
    return [(owner << OWNER_SHIFT) + slot for slot in range(SLOT_MASK) if int(cards) >> slot & 1]
