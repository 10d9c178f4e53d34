"""A game's events in words, and its field as text."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from string import Formatter
from typing import Any

from simcore.contract.events import Event, Narrator
from simcore.contract.scenes import Board, Piece, Scene, Zone
from simcore.contract.status import NOBODY
from simcore.games.bionicle.cards.packing import numbered, warrior_cards
from simcore.games.bionicle.cards.squads import SIDE_TITLES, Squad
from simcore.games.bionicle.records.board import (
    COLUMN_LETTERS,
    COLUMNS,
    MAKUTA,
    ROWS_A_SIDE,
    SPIRIT,
    cell_at,
    locate,
    name_of,
)
from simcore.games.bionicle.records.clauses import Stat, Timing, Verb
from simcore.games.bionicle.records.state import EventKind, Mark, Phase, State
from simcore.games.bionicle.records.tables import SIDE_SHIFT, WARRIORS, Source
from simcore.games.bionicle.text.phrases import change_words, counted, duration_words

_CELL_WIDTH = 14
_ROWS_AS_DRAWN = (
    *((MAKUTA, rank) for rank in reversed(range(ROWS_A_SIDE))),
    *((SPIRIT, rank) for rank in range(ROWS_A_SIDE)),
)
CELLS_AS_DRAWN = tuple(cell_at(side, rank, column) for side, rank in _ROWS_AS_DRAWN for column in range(COLUMNS))
_TOKENS = {
    "locked": "X",
    "closed": "x",
    "mask closed": "m",
    "face down": "?",
    "poisoned": "p",
    "shielded": "s",
    "has tokens": "t",
}

BOARD = Board(
    rows=tuple(str(rank + 1) for _, rank in _ROWS_AS_DRAWN),
    columns=tuple(COLUMN_LETTERS),
    halves=tuple(side for side, _ in _ROWS_AS_DRAWN),
)

_WORDS = {
    EventKind.FIRST_MOVE: "{side} wins the roll, {amount} to {detail}, and will move first.",
    EventKind.PLACE: "{warrior} is placed on {cell}.",
    EventKind.BATTLE: "The front and middle rows are turned face up.",
    EventKind.TURN: "Turn {detail}: {side} rolls {points}.",
    EventKind.PASS: "{side} ends its turn with {points} unused.",
    EventKind.MOVE: "{warrior} moves from {origin} to {cell}.",
    EventKind.STRIKE: "{warrior} strikes {other} for {amount}.",
    EventKind.ABILITY: "{warrior} uses its ability.",
    EventKind.POWER: "{warrior} uses its mask, {mask}.",
    EventKind.BLOCK: "{warrior} rolls {roll} and blocks.",
    EventKind.BLOCK_FAILS: "{warrior} rolls {roll} and fails to block.",
    EventKind.WOUND: "{warrior} takes {wounds}: {detail} life left.",
    EventKind.DEATH: "{warrior} dies on {cell}{dropping}.",
    EventKind.HEAL: "{warrior} is healed of {wounds}: {detail} life left.",
    EventKind.CLOSE: "{warrior} is closed.",
    EventKind.LOCK: "{warrior} is closed, and will stay so through its next turn.",
    EventKind.OPEN: "{warrior} is opened.",
    EventKind.BOOST: "{warrior} {change}{duration}.",
    EventKind.LASTING_BOOST: "{warrior} {change}{duration}.",
    EventKind.SWAP: "{warrior} changes places with {other}, and is now on {cell}.",
    EventKind.JUMP: "{warrior} jumps from {origin} to {cell}.",
    EventKind.LOOK: "It sees {warrior} face down on {cell}.",
    EventKind.REVIVE: "{warrior} returns on {cell} with {amount} life.",
    EventKind.TURN_UP: "{warrior} is turned face up on {cell}.",
    EventKind.STAYS_CLOSED: "{warrior} stays closed.",
    EventKind.TRIGGER: "The card of {warrior} is set off.",
    EventKind.MASK_TRIGGER: "The mask of {warrior}, {mask}, is set off.",
    EventKind.ROLL: "{warrior} rolls {amount}.",
    EventKind.TIMED_BOOST: "{warrior} {change}{duration}.",
    EventKind.SHOVE: "{warrior} {shoved} from {origin} to {cell}.",
    EventKind.CURE: "{warrior} is cured.",
    EventKind.POISON: "The poison works on {warrior}.",
    EventKind.SHIELD: "The {stat} of {warrior} stops {wounds}.",
    EventKind.GUARD: "{warrior} steps in for {other}.",
    EventKind.MOVE_AGAIN: "{warrior} may move again.",
    EventKind.LOSE_MASK: "{warrior} loses its mask, {mask}.",
    EventKind.DROP_MASK: "{mask} falls on {cell}.",
    EventKind.WEAR_MASK: "{warrior} puts on {mask}.",
    EventKind.OPEN_MASK: "The mask of {warrior} is opened.",
    EventKind.SUMMON: "{warrior} comes from the deck to {cell}.",
    EventKind.POINTS: "{side} {gains}, and has {detail}.",
    EventKind.NEXT_POINTS: "{side} {gains} for its next turn.",
    EventKind.FOLLOW_UP: "{warrior} goes on, for no point.",
    EventKind.TOKENS: "{warrior} now has {tokens}.",
    EventKind.CARRY: "{warrior} is carried from {origin} to {cell}.",
    EventKind.TARGET: "Its target is {warrior}.",
    EventKind.NO_EFFECT: "Nothing comes of it.",
    EventKind.UNTOLD: "More happens than a replay can hold for one action.",
}
_SHOVES = {Verb.PUSH: "is pushed", Verb.PULL: "is pulled", Verb.ADVANCE: "goes forward", Verb.RETREAT: "goes back"}
_ABOUT_MASKS = (EventKind.POWER, EventKind.MASK_TRIGGER, EventKind.DROP_MASK, EventKind.WEAR_MASK)


class BionicleNarrator(Narrator):
    key = (
        "A cell shows its warrior's side (S or M), name and life. x: closed. X: locked. m: mask closed. "
        "?: face down. p: poisoned. s: shielded. t: has tokens. "
        "A name in brackets is a dropped mask, and * marks a summoned warrior, with its number in the squad."
    )

    def __init__(self, squads: Sequence[Squad]) -> None:
        self.members, self.cards = dict(numbered(squads)), warrior_cards(squads)
        copies = Counter(member.warrior.name for member in self.members.values())
        seen: Counter[str] = Counter()
        self._suffixes = {}
        for number, member in self.members.items():
            seen[member.warrior.name] += 1
            self._suffixes[number] = f" #{seen[member.warrior.name]}" if copies[member.warrior.name] > 1 else ""

    def tell(self, event: Any) -> Event:
        kind, amount, detail = EventKind(event.kind), int(event.amount), int(event.detail)
        card, mask = self.cards.get(int(event.card)), self.mask_name(int(event.mask))
        # What `detail` means depends on the kind, so only the phrases that its sentence asks for are made.
        phrases: dict[str, Callable[[], object]] = {
            "side": lambda: SIDE_TITLES[event.side],
            "warrior": lambda: self.name(int(event.warrior), int(event.card)),
            "cell": lambda: cell_words(int(event.cell)),
            "mask": lambda: mask,
            "detail": lambda: detail,
            "other": lambda: self.name(detail, int(event.other_card)),
            "origin": lambda: cell_words(detail),
            "stat": lambda: Stat(detail).name.lower(),
            "change": lambda: change_words(Stat(detail), f"{amount:+}" if detail <= Stat.RANGE else str(amount)),
            "duration": lambda: duration_words(
                Stat(detail), None if kind == EventKind.LASTING_BOOST else int(event.rounds), Timing(event.until)
            ),
            "tokens": lambda: counted(detail, "token"),
            "shoved": lambda: _SHOVES[Verb(amount)],
            "gains": lambda: f"{'loses' if amount < 0 else 'gains'} {counted(abs(amount), 'point')}",
            "dropping": lambda: f", and drops {mask}" if detail else "",
            "amount": lambda: amount,
            "roll": lambda: f"{amount}{detail:+}" if detail else amount,
            "points": lambda: counted(amount, "point"),
            "wounds": lambda: counted(amount, "wound"),
        }
        asked = {name: phrases[name]() for _, name, _, _ in Formatter().parse(_WORDS[kind]) if name}
        return Event(
            kind=kind.name.lower().replace("_", "-"),
            side=int(event.side),
            words=_WORDS[kind].format(**asked),
            card=mask if kind in _ABOUT_MASKS else card.name if card else "",
            amount=amount if asked.keys() & {"amount", "roll", "points", "wounds", "change", "gains"} else None,
        )

    def draw(self, state: State) -> str:
        border = "    +" + "+".join(["-" * _CELL_WIDTH] * COLUMNS) + "+"
        lines = ["     " + " ".join(letter.center(_CELL_WIDTH) for letter in COLUMN_LETTERS), border]
        for side, rank in _ROWS_AS_DRAWN:
            cells = [self._cell_lines(state, cell_at(side, rank, column)) for column in range(COLUMNS)]
            for label, texts in zip((f"{SIDE_TITLES[side][0]} {rank + 1}", ""), zip(*cells, strict=True), strict=True):
                lines.append(f"{label:4}|{'|'.join(map(_fitted, texts))}|")
            lines.append(border.replace("-", "=") if (side, rank) == (MAKUTA, 0) else border)
        for side, title in enumerate(SIDE_TITLES):
            if fallen := self._fallen(state, side):
                lines.append(f"    {title}'s graveyard: {', '.join(fallen)}")
        return "\n".join(line.rstrip() for line in lines)

    def scene(self, state: State) -> Scene:
        graveyards = (
            Zone(f"{title}'s graveyard", side, tuple(Piece(name, side) for name in self._fallen(state, side)), True)
            for side, title in enumerate(SIDE_TITLES)
        )
        return Scene(tuple(self._piece(state, cell) for cell in CELLS_AS_DRAWN), tuple(graveyards))

    def deaths(self, events: Any) -> list[tuple[int, int]]:
        deaths = events[events["kind"] == EventKind.DEATH.value][["warrior", "cell"]].tolist()
        return [(warrior >> SIDE_SHIFT, CELLS_AS_DRAWN.index(cell)) for warrior, cell in deaths]

    def _suffix(self, number: int, card: int) -> str:
        return self._suffixes[number] if card == number else f" *{number % (1 << SIDE_SHIFT) + 1}"

    def name(self, number: int, card: int) -> str:
        return self.cards[card].name + self._suffix(number, card) if card in self.cards else ""

    def mask_name(self, mask: int) -> str:
        member = self.members.get(mask)
        return member.mask.name if member and member.mask else ""

    def _fallen(self, state: State, side: int) -> list[str]:
        fallen = int(state.public.roster.squads[side]) & ~int(state.public.alive)
        return [self.name(number, card_index(state, number)) for number in range(WARRIORS) if fallen >> number & 1]

    def _dropped_mask(self, state: State, cell: int) -> str:
        dropped = [mask for mask in self.members if state.public.mask_dropped_at[mask] == cell]
        return self.mask_name(dropped[-1]) if dropped else ""

    def _piece(self, state: State, cell: int) -> Piece | None:
        if (number := _warrior_on(state, cell)) == NOBODY:
            return Piece(mask, detail="dropped mask") if (mask := self._dropped_mask(state, cell)) else None
        left, life = int(state.public.life_left[number]), int(state.public.roster.life[number])
        conditions = _conditions(state, cell)
        detail = ", ".join([f"{left}/{life} life", *conditions])
        return Piece(
            self.name(number, card_index(state, number)),
            number >> SIDE_SHIFT,
            detail,
            left / life,
            bool({*conditions} & {"locked", "closed", "face down"}),
        )

    def _cell_lines(self, state: State, cell: int) -> tuple[str, str]:
        if (number := _warrior_on(state, cell)) == NOBODY:
            mask = self._dropped_mask(state, cell)
            return "", f"({_shortened(mask, _CELL_WIDTH - 2)})" if mask else ""
        tokens = "".join(_TOKENS[each] for each in _conditions(state, cell))
        card, suffix = self.cards[card_index(state, number)], self._suffix(number, card_index(state, number))
        life = f"{state.public.life_left[number]}/{state.public.roster.life[number]}"
        name = _shortened(card.name, _CELL_WIDTH - len(suffix)) + suffix
        return name, f"{SIDE_TITLES[number >> SIDE_SHIFT][0]} {life} {tokens}"


def card_index(state: State, number: int) -> int:
    return int(state.public.roster.card[Source.ABILITY, number])


def _warrior_on(state: State, cell: int) -> int:
    face_up = int(state.public.occupant[cell])
    return int(state.private[locate(cell)[0]].known[cell]) if face_up == NOBODY else face_up


def _conditions(state: State, cell: int) -> list[str]:
    public = state.public
    marks = {mark for mark in Mark if (int(public.marks[mark]) >> cell) & 1}
    conditions = []
    if Mark.LOCKED in marks:
        conditions.append("locked")
    elif Mark.CLOSED in marks:
        conditions.append("closed")
    if Mark.MASK_CLOSED in marks:
        conditions.append("mask closed")
    if public.occupant[cell] == NOBODY and public.phase != Phase.PLACING:
        conditions.append("face down")
    elif (number := int(public.occupant[cell])) != NOBODY:
        conditions += ["poisoned"] if public.stats[Stat.POISON][number] > 0 else []
        conditions += ["shielded"] if public.stats[Stat.SHIELD][number] or public.stats[Stat.DODGE][number] else []
        conditions += ["has tokens"] if public.stats[Stat.TOKENS][number] else []
    return conditions


def cell_words(cell: int) -> str:
    return f"{SIDE_TITLES[locate(cell)[0]]}'s {name_of(cell)}"


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _shortened(text: str, width: int) -> str:
    if _width(text) <= width:
        return text
    while _width(text) >= width:
        text = text[:-1]
    return text + "."


def _fitted(text: str) -> str:
    return text + " " * (_CELL_WIDTH - _width(text))
