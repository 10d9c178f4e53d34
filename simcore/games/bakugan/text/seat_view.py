"""The table as one side sees it, and its choices in words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simcore.contract.cards import Card
from simcore.contract.events import Event, SeatView, Sight
from simcore.contract.scenes import Offer, Piece, Scene, Zone
from simcore.contract.status import NOBODY
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.cards.table import program_of, type_of
from simcore.games.bakugan.records.actions import Act, Action
from simcore.games.bakugan.records.log import EventKind
from simcore.games.bakugan.records.state import CORES, CORES_A_SIDE, OWNER_SHIFT, TEAM_SHIFT, Ask, Item, Public, Stage
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import BAKUGAN_SELECTIONS, Mode, Op, Who
from simcore.games.bakugan.rules.standing import strength
from simcore.games.bakugan.text.english import describe
from simcore.games.bakugan.text.narration import BakuganNarrator, card_numbers, heroes_of, is_open, team_of

_OFTEN_UNSEEN = {
    *(EventKind.DRAW, EventKind.ENERGIZE, EventKind.DAMAGE, EventKind.DISCARD, EventKind.BOTTOM, EventKind.SHUFFLE),
    *(EventKind.SEARCH, EventKind.REVEAL, EventKind.REORDER, EventKind.BURN),
}
"""The card of any other event is face up."""
_WINDOWS = {
    Stage.SELECTED_WINDOW: "before the roll",
    Stage.POWER_WINDOW: "before the brawl is decided",
    Stage.VICTOR_WINDOW: "before the attack",
    Stage.ATTACKED_WINDOW: "after the attack",
    Stage.END_WINDOW: "before the turn ends",
    Stage.LAST_WINDOW: "before the turn ends",
}
_QUESTIONS = {
    Ask.ENERGIZE: "Which card becomes Energy?",
    Ask.SELECT: "Which Bakugan do you roll?",
    Ask.AIM: "Which core do you aim at?",
    Ask.FLIP: "You are taking damage. Do you play the Flip that turned up?",
    Ask.HAND_LIMIT: "Your hand is too large. Which card do you discard?",
    Ask.PAYMENT: "How do you pay for it?",
    Ask.SACRIFICE: "Which card do you discard for it?",
    Ask.X: "How much Energy do you pay as X?",
    Ask.MODE: "Which of its effects do you take?",
    Ask.SPLIT: "How much of X goes to its first part?",
    Ask.SELECTION: "What does it work on?",
    Ask.MAY: "Do you use what it allows?",
    Ask.CARD: "Which card do you take for it?",
    Ask.CORE: "Which core do you take for it?",
}
_DECLINING = {
    Ask.PRIORITY: "Pass",
    Ask.ENERGIZE: "Energize nothing",
    Ask.FLIP: "Take the damage",
    Ask.PAYMENT: "Pay with Energy",
    Ask.MAY: "No",
}
_VERBS = {
    Ask.PRIORITY: "Play",
    Ask.FLIP: "Play",
    Ask.ENERGIZE: "Energize",
    Ask.HAND_LIMIT: "Discard",
    Ask.SACRIFICE: "Discard",
}
_TAKING = {Op.SEARCH: "Take", Op.SHUFFLE: "Shuffle in", Op.BOTTOM: "Put on the bottom", Op.REORDER: "Put back next"}
_MODES = {Mode.FIRST: "The first", Mode.SECOND: "The second", Mode.BOTH: "Both"}


class DeckSeatView(SeatView):
    def __init__(self, decks: Sequence[Deck], sides: tuple[str, str], side: int, tables: Tables) -> None:
        self._narrator, self._sides, self._side, self._tables = BakuganNarrator(decks, sides), sides, side, tables
        self._cores = [core for deck in decks for core in deck.cores]

    def scene(self, sight: Sight) -> Scene:
        public, own, other = sight.public, self._side, 1 - self._side
        shown = [self._card(card, other) for card in card_numbers(public.players[other].shown, other)]
        unseen = int(public.players[other].hand_count) - len(shown)
        theirs = (*shown, *([Piece("Face down", other, f"×{unseen}", is_resting=True)] if unseen else []))
        field = (self._core(sight, place) for place in range(CORES) if int(public.field) >> place & 1)
        batch = tuple(
            self._card(int(item.card), int(item.side), "") for item in public.batch[: public.batch_count][::-1]
        )
        hand = tuple(self._card(card, own) for card in card_numbers(sight.private.hand, own))
        zones = [
            Zone("Their hand and piles", other, (*theirs, *self._piles(public, other)), True),
            Zone("Their team", other, self._in_play(sight, other)),
            Zone("Cores on the field", NOBODY, tuple(field), True),
            *([Zone("Waiting to resolve, the first on the left", NOBODY, batch, True)] if batch else []),
            Zone("Your team", own, self._in_play(sight, own)),
            Zone("Your piles", own, self._piles(public, own), True),
            Zone("Your hand", own, hand, True),
        ]
        return Scene(zones=tuple(zones))

    def _piles(self, public: Public, side: int) -> tuple[Piece, ...]:
        *others, discards = self._narrator.piles(public, side)
        names = (self._narrator.names[card] for card in card_numbers(public.players[side].discards, side))
        return (*others, replace(discards, about=", ".join(names)))

    def _text(self, card: Card) -> str:
        return describe(program_of(card), type_of(card))

    def _card(self, number: int, side: int, key: str | None = None) -> Piece:
        card, key = self._narrator.cards[number], self._card_key(number) if key is None else key
        return Piece(
            self._narrator.names[number], side, f"{card['type']}, cost {card['cost']}", key=key, about=self._text(card)
        )

    def _card_key(self, number: int) -> str:
        """Copies share it, since an action names only one of them."""
        return f"card-{number >> OWNER_SHIFT}-{self._narrator.cards[number].id}"

    def _in_play(self, sight: Sight, side: int) -> tuple[Piece, ...]:
        team = (self._bakugan(sight, each) for each in team_of(side))
        return (*team, *(self._card(card, side, f"hero-{card}") for card in heroes_of(sight.public, side)))

    def _bakugan(self, sight: Sight, bakugan: int) -> Piece:
        public, side = sight.public, bakugan >> TEAM_SHIFT
        top, (power, damage, *_) = int(public.top[bakugan]), strength(public, self._tables, bakugan)
        is_active = public.players[side].active == bakugan and public.stage > Stage.SECOND_SELECTS
        state = ("Open" if is_open(public, bakugan) else "Closed") + (", active" if is_active else "")
        cores = (self._core(sight, place).name for place in range(CORES) if int(public.held[bakugan]) >> place & 1)
        detail, card = "\n+ ".join([f"{state}. {power}B, {damage} damage", *cores]), self._narrator.cards[top]
        about = f"{card['faction']}. {self._text(card)}"
        return Piece(
            self._narrator.names[top], side, detail, None, not is_open(public, bakugan), f"bakugan-{bakugan}", about
        )

    def _core(self, sight: Sight, place: int) -> Piece:
        """A place shows its type and who brought it. Places of one type lie in the order of the cores."""
        owner, core = place // CORES_A_SIDE, int(sight.public.known_cores[place])
        core = int(sight.private.cores[place % CORES_A_SIDE]) if owner == self._side else core
        if core == NOBODY:
            return Piece(f"{self._cores[place]['cores']} core", owner, "Theirs, face down", None, True, f"core-{place}")
        return Piece(self._cores[core].name, owner, "Yours" if owner == self._side else "Theirs", key=f"core-{place}")

    def tell(self, event: Any, before: Sight, after: Sight) -> Event | None:
        kind, card = EventKind(event.kind), int(event.card)
        if kind == EventKind.AIM and event.side != self._side:
            return None
        is_unseen = kind in _OFTEN_UNSEEN and not any(self._sees(each, card) for each in (before, after))
        is_core_seen = event.detail // CORES_A_SIDE == self._side or event.detail in after.public.known_cores
        is_aimed_at = kind in (EventKind.AIM, EventKind.SAME_CORE)
        return self._narrator.tell(
            event, "a card" if is_unseen else "", "a core" if is_aimed_at and not is_core_seen else ""
        )

    def _sees(self, sight: Sight, card: int) -> bool:
        (owner, slot), (public, private) = divmod(card, 1 << OWNER_SHIFT), sight
        player, memory = public.players[owner], private.remembered[owner]
        sets = [player.shown, player.discards, player.heroes, player.evos, player.shown_energy, memory.outside]
        sets += [private.hand, private.energy, private.face_down_discards] if owner == self._side else []
        sets += [private.glimpse] if public.glimpsed_deck == owner else []
        cards = [*memory.top[: memory.top_count], *player.bottom[: player.known_bottom], private.flip]
        cards += [item.card for item in (*public.batch[: public.batch_count], *public.frames[: public.frame_count])]
        return card in cards or any(int(each) >> slot & 1 for each in sets)

    def question(self, sight: Sight, actions: Sequence[Action]) -> str:
        public, ask = sight.public, Ask(sight.public.ask)
        if ask == Ask.PRIORITY:
            if public.batch_count:
                return f"Do you answer {self._narrator.names[int(public.batch[public.batch_count - 1].card)]}?"
            return f"Do you play a card {_WINDOWS.get(Stage(public.stage), 'now')}?"
        if ask in (Ask.ENERGIZE, Ask.SELECT, Ask.AIM, Ask.HAND_LIMIT):
            return _QUESTIONS[ask]
        number = int(sight.private.flip if ask == Ask.FLIP else _item(public).card)
        card = (
            f"{self._narrator.names[number]}: {self._text(self._narrator.cards[number])} " if number != NOBODY else ""
        )
        return card + _QUESTIONS[ask]

    def offer(self, sight: Sight, action: Action) -> Offer:
        public, ask, kind, value = sight.public, Ask(sight.public.ask), Act(action.kind), int(action.value)
        if kind == Act.PASS:
            return Offer(_DECLINING.get(ask, "Take none"))
        if kind == Act.REROLL:
            return Offer("Roll again")
        if kind == Act.ENERGIZE or ask in _VERBS:
            return self._card_offer("Energize" if kind == Act.ENERGIZE else _VERBS[ask], value)
        if ask in (Ask.AIM, Ask.CORE):
            core = self._core(sight, value)
            whose = f"{'your' if core.side == self._side else 'their'} {core.name}"
            return Offer(f"{'Aim at' if ask == Ask.AIM else 'Take'} {whose} (place {value + 1})", "", core.key)
        if ask == Ask.SELECT:
            return Offer(f"Roll {self._narrator.names[int(public.top[value])]}", "", f"bakugan-{value}")
        return self._offer_in_an_effect(public, ask, value)

    def _card_offer(self, verb: str, number: int) -> Offer:
        whose = "" if number >> OWNER_SHIFT == self._side else "their "
        return Offer(f"{verb} {whose}{self._narrator.names[number]}", "", self._card_key(number))

    def _offer_in_an_effect(self, public: Public, ask: Ask, value: int) -> Offer:
        step = self._tables.steps[_item(public).step]
        if ask == Ask.CARD or (ask == Ask.SELECTION and step.who == Who.CARD):
            return self._card_offer(_TAKING.get(Op(step.op), Op(step.op).name.capitalize()), value)
        if ask == Ask.SELECTION and step.who in BAKUGAN_SELECTIONS:
            whose = "Your" if value >> TEAM_SHIFT == self._side else "Their"
            return Offer(f"{whose} {self._narrator.names[int(public.top[value])]}", "", f"bakugan-{value}")
        if ask == Ask.SELECTION:
            return Offer("You" if value == self._side else "Your opponent")
        words = {Ask.PAYMENT: "Pay by discarding", Ask.MAY: "Yes", Ask.X: f"X is {value}", Ask.SPLIT: str(value)}
        return Offer(_MODES[Mode(value)] if ask == Ask.MODE else words[ask])


def _item(public: Public) -> Item:
    return public.frames[public.frame_count - 1]
