"""Reads `--vary`: a card value or a rule option, and the values that it is to take."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from analysis.files.changes import cards_meant, column_named, rule_name
from simcore.contract.cards import Card, CardTable, Column
from simcore.contract.game import Game
from simcore.contract.values import Chance, Choice, Kind, Real, Whole
from simcore.errors import InputError, Problems, quoted, unknown

_ANY_WHOLE, _ANY_STEP = Whole(-(10**9), 10**9), Whole(1, 10**9)
_STEPS_OF_A_FRACTION = 10


@dataclass(frozen=True)
class _Run:
    """Evenly spaced numbers, of which there may be too many to list."""

    first: Decimal
    step: Decimal
    count: int

    def __iter__(self) -> Iterator[str]:
        return (f"{(self.first + self.step * index).normalize():f}" for index in range(self.count))


@dataclass(frozen=True)
class Axis:
    key: str
    """All that comes before the = of a change, with the + or - of a relative one."""
    kind: Kind
    parts: tuple[_Run | str, ...]
    column: Column | None
    cards: tuple[Card, ...]

    @property
    def label(self) -> str:
        return f"{self.key}=" if self.key[-1] in "+-" else self.key

    @property
    def size(self) -> int:
        return sum(1 if isinstance(part, str) else part.count for part in self.parts)

    def values(self) -> list[str]:
        return list(dict.fromkeys(each for part in self.parts for each in ([part] if isinstance(part, str) else part)))

    def overlaps(self, other: "Axis") -> bool:
        if self.column is None or other.column is None:
            return self.key == other.key
        return self.column is other.column and {card.id for card in self.cards} <= {card.id for card in other.cards}


def read_axes(game: Game, cards: CardTable, ranges: Iterable[str], listed: Collection[str]) -> list[Axis]:
    problems, axes = Problems(), list[Axis]()
    for text in ranges:
        with problems.at(f"--vary {quoted(text)}"):
            axis = _axis(game, cards, text, listed)
            if axis.key[-1] not in "+-" and (hidden := next((each for each in axes if each.overlaps(axis)), None)):
                raise InputError(f"it would undo --vary {hidden.label}")
            axes.append(axis)
    problems.raise_any()
    return axes


def refuse_if_not_in_play(axes: Iterable[Axis], in_play: Iterable[Card]) -> None:
    ids = {card.id for card in in_play}
    Problems(
        f"--vary {axis.label}: neither side has such a card, so nothing would change"
        for axis in axes
        if axis.column and ids.isdisjoint(card.id for card in axis.cards)
    ).raise_any()


def _axis(game: Game, cards: CardTable, text: str, listed: Collection[str]) -> Axis:
    key, equals, written = (part.strip() for part in text.partition("="))
    whose, _, name = key.rstrip("+- ").rpartition(".")
    if whose and game.columns:
        column, meant = column_named(game, name), cards_meant(game, cards, whose.strip(), listed)
        kind = _ANY_WHOLE if key[-1] in "+-" else column.kind
    else:
        options = {option.name: option for option in game.options}
        if rule_name(key) not in options:
            raise unknown("rule", key, options)
        key = rule_name(key)
        column, meant, kind = None, [], options[key].kind
    if not equals and isinstance(kind, Choice):
        written = ",".join(kind.words)
    if not written.strip(", "):
        raise InputError("it has no values. Give a range such as 4..12 after the =, or values joined by commas")
    parts = (_part(each.strip(), kind, (column and column.step) or 1) for each in written.split(",") if each.strip())
    return Axis(key, kind, tuple(parts), column, tuple(meant))


def _part(text: str, kind: Kind, usual_step: int) -> _Run | str:
    if ".." not in text:
        return str(kind.read(text))
    if not isinstance(kind, Whole | Chance | Real):
        raise InputError("it is no number, so list its values with commas")
    ends, colon, stride = (part.strip() for part in text.partition(":"))
    if ends.count("..") > 1 or "..." in ends:
        raise InputError("write a range as FROM..TO, or as FROM..TO:STEP")
    read = kind.number if isinstance(kind, Whole) else kind.read
    first, last = (Decimal(str(read(end.strip()))) for end in ends.split(".."))
    if last < first:
        raise InputError(f"the range is empty, since {first} is more than {last}")
    if isinstance(kind, Whole):
        step = Decimal(_ANY_STEP.number(stride) if colon else usual_step if (last - first) % usual_step == 0 else 1)
    else:
        stepping = Chance() if isinstance(kind, Chance) else Real(0, 10**9)
        step = Decimal(str(stepping.read(stride))) if colon else (last - first) / _STEPS_OF_A_FRACTION or Decimal(1)
    if not step:
        raise InputError("the step must be above 0")
    return _Run(first, step, int((last - first) / step) + 1)
