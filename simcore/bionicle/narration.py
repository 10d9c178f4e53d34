"""A game's events in words, and its field as text."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from string import Formatter
from typing import Any

from simcore.bionicle.board import (
    COLUMN_LETTERS,
    COLUMNS,
    MAKUTA,
    ROWS_A_SIDE,
    SPIRIT,
    cell_at,
    locate,
    name_of,
)
from simcore.bionicle.packing import numbered
from simcore.bionicle.squads import SIDE_TITLES, Squad
from simcore.bionicle.state import Happening, Mark, Phase, State
from simcore.bionicle.tables import SIDE_SHIFT, Stat
from simcore.game import Event, Narrator
from simcore.status import NOBODY

_CELL_WIDTH = 14

_WORDS = {
    Happening.FIRST_MOVE: "{side} wins the roll, {amount} to {detail}, and will move first.",
    Happening.PLACE: "{warrior} is placed on {cell}.",
    Happening.BATTLE: "The front and middle rows are turned face up.",
    Happening.TURN: "Turn {detail}: {side} rolls {points}.",
    Happening.PASS: "{side} ends its turn with {points} unused.",
    Happening.MOVE: "{warrior} moves from {origin} to {cell}.",
    Happening.STRIKE: "{warrior} strikes {other} for {amount}.",
    Happening.ABILITY: "{warrior} uses its ability.",
    Happening.POWER: "{warrior} uses its mask, {mask}.",
    Happening.BLOCK: "{warrior} rolls {roll} and blocks.",
    Happening.BLOCK_FAILS: "{warrior} rolls {roll} and fails to block.",
    Happening.WOUND: "{warrior} takes {wounds}: {detail} life left.",
    Happening.DEATH: "{warrior} dies on {cell}{dropping}.",
    Happening.HEAL: "{warrior} is healed of {wounds}: {detail} life left.",
    Happening.CLOSE: "{warrior} is closed.",
    Happening.LOCK: "{warrior} is closed, and will stay so through its next turn.",
    Happening.OPEN: "{warrior} is opened.",
    Happening.BOOST: "{warrior} gets {stat} {amount:+} for a round.",
    Happening.LASTING_BOOST: "{warrior} gets {stat} {amount:+} while it lives.",
    Happening.SWAP: "{warrior} changes places with {other}, and is now on {cell}.",
    Happening.JUMP: "{warrior} jumps from {origin} to {cell}.",
    Happening.LOOK: "It sees {warrior} face down on {cell}.",
    Happening.REVIVE: "{warrior} returns on {cell} with {amount} life.",
    Happening.TURN_UP: "{warrior} is turned face up on {cell}.",
    Happening.STAYS_CLOSED: "{warrior} stays closed.",
}


class BionicleNarrator(Narrator):
    key = (
        "A cell shows its warrior's side (S or M), name and life. x: closed. X: locked. m: mask closed. "
        "?: face down. A name in brackets is a dropped mask."
    )

    def __init__(self, squads: Sequence[Squad]) -> None:
        self._members = dict(numbered(squads))
        copies = Counter(member.warrior.name for member in self._members.values())
        seen: Counter[str] = Counter()
        self._suffixes = {}
        for number, member in self._members.items():
            seen[member.warrior.name] += 1
            self._suffixes[number] = f" #{seen[member.warrior.name]}" if copies[member.warrior.name] > 1 else ""

    def tell(self, event: Any) -> Event:
        kind, amount, detail = Happening(event.kind), int(event.amount), int(event.detail)
        member = self._members.get(int(event.warrior))
        mask = member.mask.name if member and member.mask else ""
        # What `detail` means depends on the kind, so only the phrases that its sentence asks for are made.
        phrases: dict[str, Callable[[], object]] = {
            "side": lambda: SIDE_TITLES[event.side],
            "warrior": lambda: self._name(int(event.warrior)),
            "cell": lambda: _cell_words(int(event.cell)),
            "mask": lambda: mask,
            "detail": lambda: detail,
            "other": lambda: self._name(detail),
            "origin": lambda: _cell_words(detail),
            "stat": lambda: Stat(detail).name.lower(),
            "dropping": lambda: f", and drops {mask}" if detail else "",
            "amount": lambda: amount,
            "roll": lambda: f"{amount}{detail:+}" if detail else amount,
            "points": lambda: _counted(amount, "point"),
            "wounds": lambda: _counted(amount, "wound"),
        }
        asked = {name: phrases[name]() for _, name, _, _ in Formatter().parse(_WORDS[kind]) if name}
        return Event(
            kind=kind.name.lower().replace("_", "-"),
            side=int(event.side),
            words=_WORDS[kind].format(**asked),
            card=mask if kind == Happening.POWER else member.warrior.name if member else "",
            amount=amount if asked.keys() & {"amount", "roll", "points", "wounds"} else None,
        )

    def draw(self, state: State) -> str:
        border = "    +" + "+".join(["-" * _CELL_WIDTH] * COLUMNS) + "+"
        lines = ["     " + " ".join(letter.center(_CELL_WIDTH) for letter in COLUMN_LETTERS), border]
        for side, ranks in ((MAKUTA, reversed(range(ROWS_A_SIDE))), (SPIRIT, range(ROWS_A_SIDE))):
            for rank in ranks:
                cells = [self._cell_lines(state, cell_at(side, rank, column)) for column in range(COLUMNS)]
                for label, texts in zip(
                    (f"{SIDE_TITLES[side][0]} {rank + 1}", ""), zip(*cells, strict=True), strict=True
                ):
                    lines.append(f"{label:4}|{'|'.join(map(_fitted, texts))}|")
                lines.append(border.replace("-", "=") if (side, rank) == (MAKUTA, 0) else border)
        for side, title in enumerate(SIDE_TITLES):
            fallen = [n for n in self._members if n >> SIDE_SHIFT == side and not (state.public.alive >> n) & 1]
            if fallen:
                lines.append(f"    {title}'s graveyard: {', '.join(map(self._name, fallen))}")
        return "\n".join(line.rstrip() for line in lines)

    def _name(self, number: int) -> str:
        return self._members[number].warrior.name + self._suffixes[number] if number in self._members else ""

    def _cell_lines(self, state: State, cell: int) -> tuple[str, str]:
        public = state.public
        face_down = public.occupant[cell] == NOBODY
        number = int(state.private[locate(cell)[0]].known[cell] if face_down else public.occupant[cell])
        if number == NOBODY:
            dropped = [m.mask for n, m in self._members.items() if m.mask and public.mask_dropped_at[n] == cell]
            return "", f"({_shortened(dropped[-1].name, _CELL_WIDTH - 2)})" if dropped else ""
        marks = {mark for mark in Mark if (int(public.marks[mark]) >> cell) & 1}
        tokens = "X" if Mark.LOCKED in marks else "x" * (Mark.CLOSED in marks)
        tokens += "m" * (Mark.MASK_CLOSED in marks) + "?" * bool(face_down and public.phase != Phase.PLACING)
        card, suffix = self._members[number].warrior, self._suffixes[number]
        life = f"{public.life_left[number]}/{card['life']}"
        name = _shortened(card.name, _CELL_WIDTH - len(suffix)) + suffix
        return name, f"{SIDE_TITLES[number >> SIDE_SHIFT][0]} {life} {tokens}"


def _cell_words(cell: int) -> str:
    return f"{SIDE_TITLES[locate(cell)[0]]}'s {name_of(cell)}"


def _counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}{'s' * (amount != 1)}"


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
