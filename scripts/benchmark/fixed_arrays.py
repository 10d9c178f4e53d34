"""The game that `evenmatch new` writes, with fixed arrays in place of piles. It plays the very same games."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import analysis
from analysis.cli import new_game

_STARTER = Path(new_game.__file__).parent / "starter"
_NUMBERS = ("cost", "damage", "heal", "shield", "draw")
_DECK = 20
_END_TURN = -1


def _cards() -> Iterator[tuple[str, dict[str, int]]]:
    with (_STARTER / "cards.csv").open(encoding="utf-8") as file:
        for kind, row in enumerate(csv.DictReader(file)):
            numbers = {name: int(row[name] or 0) for name in _NUMBERS}
            yield row["name"], numbers | {"kind": kind, "is_a_spell": int(row["type"] == "spell")}


def _deck(name: str) -> list[str]:
    lines = (line.split(" ", 1) for line in (_STARTER / "decks" / f"{name}.txt").read_text().splitlines()[1:])
    return [card for copies, card in lines for _ in range(int(copies))]


def _worth(view: Any, action: Any) -> float:
    if action.value == _END_TURN:
        return 0.0
    card, weights = view.cards[view.side][view.private.hand[action.value]], view.weights
    worth: float = (
        card.damage + weights.healing * card.heal + weights.shielding * card.shield + weights.drawing * card.draw
    )
    return worth


class FixedArrays(analysis.Game):
    """A card is its place in its side's list, and an action is a place in the hand."""

    sides = ("red", "blue")
    rules = {"life": 30, "hand_size": 4, "most_mana": 6, "turn_limit": 100}
    cards = dict(_cards())
    lists = {name: _deck(name) for name in ("fire", "stone")}
    public = {
        "life": [0, 0],
        "shield": [0, 0],
        "mana": 0,
        "discard": [[0] * _DECK] * 2,
        **{name: [0, 0] for name in ("in_discard", "in_hand", "in_deck")},
    }
    private = {"hand": [0] * _DECK}
    hidden = {"deck": [[0] * _DECK] * 2}
    events = {"hit": "{side} loses {amount} life."}
    metrics = ["cards_played"]
    weights = {"healing": 0.7, "shielding": 0.8, "drawing": 1.5}

    def setup(self: Any) -> None:
        for side in range(2):
            self.public.life[side], self.public.in_deck[side] = self.rules.life, _DECK
            for place in range(_DECK):
                self.hidden.deck[side, place] = place
            self.shuffle(self.hidden.deck[side])
            self.draw(side, self.rules.hand_size)
        self.start_turn(self.roll(2) - 1)

    def start_turn(self: Any, side: int) -> None:
        self.begin_turn(side)
        self.public.mana = min(self.turn // 2 + 1, self.rules.most_mana)
        self.draw(side, 1)

    def draw(self: Any, side: int, count: int) -> None:
        public = self.public
        for _ in range(count):
            if not public.in_deck[side]:
                for place in range(public.in_discard[side]):
                    self.hidden.deck[side, place] = public.discard[side, place]
                public.in_deck[side], public.in_discard[side] = public.in_discard[side], 0
                self.shuffle(self.hidden.deck[side, : public.in_deck[side]])
            if public.in_deck[side]:
                public.in_deck[side] -= 1
                self.private[side].hand[public.in_hand[side]] = self.hidden.deck[side, public.in_deck[side]]
                public.in_hand[side] += 1

    def legal_actions(self: Any) -> None:
        offered = 0
        for place in range(self.public.in_hand[self.side]):
            card = self.cards[self.side][self.private[self.side].hand[place]]
            if card.cost <= self.public.mana and not offered >> card.kind & 1:
                offered |= 1 << card.kind
                self.offer(place)
        self.offer(_END_TURN)

    def apply(self: Any, action: int) -> None:
        me, other, public = self.side, 1 - self.side, self.public
        if action == _END_TURN:
            self.start_turn(other)
            return
        card = self.cards[me][self.private[me].hand[action]]
        public.discard[me, public.in_discard[me]] = self.private[me].hand[action]
        public.in_discard[me] += 1
        public.in_hand[me] -= 1
        for place in range(action, public.in_hand[me]):
            self.private[me].hand[place] = self.private[me].hand[place + 1]
        public.mana -= card.cost
        self.metrics[me].cards_played += 1
        public.life[me] = min(public.life[me] + card.heal, self.rules.life)
        public.shield[me] += card.shield
        self.draw(me, card.draw)
        if card.damage:
            blocked = 0 if card.is_a_spell else min(card.damage, public.shield[other])
            public.shield[other] -= blocked
            public.life[other] -= card.damage - blocked
            self.tell("hit", other, card.damage - blocked)
            if public.life[other] <= 0:
                self.win(me)

    def margin(self: Any) -> float:
        lead: float = (self.public.life[0] - self.public.life[1]) / self.rules.life
        return max(-1.0, min(1.0, lead))

    def redeal(self: Any, side: int) -> None:
        """Nothing here searches."""

    @analysis.policy
    def default(view: Any, actions: Any) -> Any:
        best, most = actions[0], -1.0
        for action in actions:
            worth = _worth(view, action)
            if worth > most:
                best, most = action, worth
        return best
