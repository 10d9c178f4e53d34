"""A game's events in words, and its table as text."""

import textwrap
from collections.abc import Callable, Sequence
from string import Formatter
from typing import Any

from simcore.bakugan.cards import full_name
from simcore.bakugan.decks import Deck
from simcore.bakugan.log import Happening
from simcore.bakugan.notation.phrases import STAT_WORDS
from simcore.bakugan.packing import numbered
from simcore.bakugan.state import CORES, CORES_A_SIDE, OWNER_SHIFT, SLOT_MASK, TEAM_SHIFT, TEAM_SIZE, State
from simcore.bakugan.terms import Stat
from simcore.game import Event, Narrator

_WIDTH = 110

_WORDS = {
    Happening.TURN: "Turn {amount}: {side} starts.",
    Happening.DRAW: "{side} draws {card}.",
    Happening.ENERGIZE: "{side} energizes {card}{uncharged}: {amount} Energy.",
    Happening.SELECT: "{side} selects {card}.",
    Happening.AIM: "{side} aims at {core}.",
    Happening.MISS: "{bakugan} misses.",
    Happening.OPEN: "{bakugan} opens.",
    Happening.TAKE_CORE: "{bakugan} takes {core}.",
    Happening.DROP_CORE: "{bakugan} loses {core}.",
    Happening.PEEK: "{side} turns up {core}.",
    Happening.REROLL: "{bakugan} rerolls.",
    Happening.PLAY: "{side} plays {card} for {amount}.",
    Happening.TRIGGER: "{side} resolves the trigger of {card}.",
    Happening.COPY: "{side} copies {card}.",
    Happening.NEGATE: "{side} negates {card}.",
    Happening.HERO: "{card} joins {side}.",
    Happening.EVOLVE: "{side}'s {beneath} evolves into {card}.",
    Happening.CHANGE: "{bakugan} gets {change}.",
    Happening.SET_POWER: "The base B-Power of {bakugan} becomes {amount}.",
    Happening.BY_DAMAGE: "This turn's brawl is decided by damage.",
    Happening.BRAWL: "{bakugan} brawls with {amount} {measure}.",
    Happening.TIE: "A tie: {side} flips {card}, which costs {amount}.",
    Happening.VICTOR: "{bakugan} is Victor.",
    Happening.ATTACK: "{bakugan} attacks for {amount}{frost}.",
    Happening.TEAM_ATTACK: "{bakugan} leads a Team Attack for {amount}{frost}.",
    Happening.CARD_ATTACK: "{side} attacks for {amount} with {card}.",
    Happening.DAMAGE: "  {side} loses {card}.",
    Happening.STOP: "{side} is spared the last {amount} damage.",
    Happening.RETRACT: "{bakugan} retracts.",
    Happening.DISCARD: "{side} discards {card}.",
    Happening.DESTROY: "{side} destroys {card}.",
    Happening.RETURN: "{card} returns to the hand of {side}.",
    Happening.BOTTOM: "{side} puts {card} on the bottom of its deck.",
    Happening.SHUFFLE: "{side} shuffles {card} into its deck.",
    Happening.SEARCH: "{side} searches its deck and takes {card}.",
    Happening.CONTROL: "{side} takes control of {card}.",
    Happening.REVEAL: "{side} sees {card} at the top of the deck.",
    Happening.REORDER: "{side} puts {card} back as card {amount} from the top.",
    Happening.GAIN: "{side} gains {amount} Energy for the turn.",
    Happening.RECHARGE: "{side} recharges {amount} Energy.",
    Happening.BURN: "{card} is destroyed from the Energy of {side}: {amount} left.",
    Happening.FREEZE: "{amount} Energy of {side} is uncharged, and will not recharge this turn.",
    Happening.COIN: "{side} flips {face}.",
    Happening.END_TURN: "{side} ends the turn at once.",
    Happening.IDLE: "{side} leaves {amount} Energy idle.",
}


class BakuganNarrator(Narrator):
    key = "Nothing is hidden here, though the players see neither the other's hand nor most cores on the field."

    def __init__(self, decks: Sequence[Deck], sides: tuple[str, str]) -> None:
        self._sides = sides
        self._names = {number: full_name(card) for number, card in numbered(decks)}
        self._cores = [core.name for deck in decks for core in deck.cores]

    def tell(self, event: Any) -> Event:
        kind, amount, detail = Happening(event.kind), int(event.amount), int(event.detail)
        side, card = self._sides[event.side], self._names.get(int(event.card), "")
        phrases: dict[str, Callable[[], object]] = {
            "side": lambda: side,
            "card": lambda: card,
            "bakugan": lambda: f"{side}'s {card or 'attack'}",
            "beneath": lambda: self._names[detail],
            "core": lambda: self._cores[detail],
            "amount": lambda: amount,
            "change": lambda: f"{amount:+} " * (detail <= Stat.FROST) + STAT_WORDS[Stat(detail)],
            "measure": lambda: "damage" if detail else "B-Power",
            "uncharged": lambda: ", uncharged" * detail,
            "frost": lambda: f", with {detail} FrostStrike" * bool(detail),
            "face": lambda: "heads" if detail else "tails",
        }
        asked = {name: phrases[name]() for _, name, _, _ in Formatter().parse(_WORDS[kind]) if name}
        has_amount = bool(asked.keys() & {"amount", "change"})
        name = kind.name.lower().replace("_", "-")
        return Event(name, int(event.side), _WORDS[kind].format(**asked), card, amount if has_amount else None)

    def draw(self, state: State) -> str:
        rows = [row for side in range(2) for row in self._side_rows(state, side)]
        rows.append(("Field", self._core_names(state, state.public.field)))
        return "\n".join(
            textwrap.fill(f"{label:10} {text}", _WIDTH, initial_indent="    ", subsequent_indent=" " * 15)
            for label, text in rows
            if text
        )

    def _side_rows(self, state: State, side: int) -> list[tuple[str, str]]:
        public, player = state.public, state.public.players[side]
        counts = f"deck {player.deck_count}, discards {player.discard_count}, Energy {player.energy}"
        rows = [(f"{self._sides[side]}:", f"{counts} ({player.charged} charged)")]
        for bakugan in range(side << TEAM_SHIFT, (side << TEAM_SHIFT) + TEAM_SIZE):
            cores = self._core_names(state, public.held[bakugan])
            label = "  open" if int(public.open) >> bakugan & 1 else "  closed"
            rows.append((label, self._names[public.top[bakugan]] + f", holding {cores}" * bool(cores)))
        own, taken = player.heroes & ~player.stolen, public.players[1 - side].stolen
        rows.append(("  Heroes", ", ".join([*self._card_names(own, side), *self._card_names(taken, 1 - side)])))
        return [*rows, ("  hand", ", ".join(self._card_names(state.private[side].hand, side)))]

    def _card_names(self, cards: int, owner: int) -> list[str]:
        return [self._names[(owner << OWNER_SHIFT) + slot] for slot in range(SLOT_MASK) if int(cards) >> slot & 1]

    def _core_names(self, state: State, places: int) -> str:
        held = (divmod(place, CORES_A_SIDE) for place in range(CORES) if int(places) >> place & 1)
        return ", ".join(self._cores[state.private[side].cores[place]] for side, place in held)
