"""A compiled effect. Packing copies it into the kernel's tables field by field."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.terms import (
    BAKUGAN_SELECTIONS,
    FAMILY_OF,
    PILES,
    RESOLVING_COUNTERS,
    SELECTIONS,
    CardType,
    Counter,
    Family,
    Op,
    Repeat,
    Stat,
    Trait,
    Trigger,
    Who,
    Zone,
)

NO_LIMIT = 2**31 - 1


@dataclass(frozen=True)
class CardFilter:
    """Which cards a step takes, counts or listens for. Packing turns it into sets."""

    types: tuple[CardType, ...] = ()
    factions: int = 0
    cheapest: int = 0
    dearest: int = NO_LIMIT
    name: str = ""


@dataclass
class Instruction:
    op: Op
    position: int = 0
    """In the text, for messages."""
    cards: CardFilter = field(default_factory=CardFilter)
    who: Who = Who.NOBODY
    slot: int = NOBODY
    """Steps with the same slot share one selection."""
    zone: Zone = Zone.NOWHERE
    depth: int = 0
    """Of the top of a deck."""
    stat: Stat = Stat.POWER
    counter: Counter = Counter.ONE
    counted: int = 0
    """The set of factions or core types that the counter is about."""
    trigger: Trigger = Trigger.PLAY
    lasts: Repeat = Repeat.ONCE
    factions: int = 0
    non: bool = False
    cores: int = 0
    friendly: bool = False
    enemy: bool = False
    older: bool = False
    """Not opened, or not played, this turn."""
    other: bool = False
    for_it: bool = False
    optional: bool = False
    required: bool = False
    """It counts on playing: a Stop or a Reroll must be possible, and a mode is chosen then."""
    uncharged: bool = False
    mastery: bool = False
    amount: int = 0
    low: int = 0
    high: int = 0
    jump: int = 0
    """An index into the clause."""

    @property
    def family(self) -> Family:
        return FAMILY_OF[self.op]

    @property
    def selects(self) -> bool:
        """A player picks whom or what it works on."""
        return self.who in SELECTIONS

    @property
    def selects_bakugan(self) -> bool:
        return self.who in BAKUGAN_SELECTIONS

    @property
    def takes_from_pile(self) -> bool:
        return self.zone in PILES

    @property
    def counts_on_resolving(self) -> bool:
        """Its counter has a value only while an effect resolves."""
        return self.counter in RESOLVING_COUNTERS


Clause = list[Instruction]
"""Without the END that packing adds."""


@dataclass(eq=False)
class Program:
    resolution: Clause = field(default_factory=list)
    standing: Clause = field(default_factory=list)
    price: Clause = field(default_factory=list)
    triggers: dict[Trigger, Clause] = field(default_factory=dict)
    traits: set[Trait] = field(default_factory=set)

    def clauses(self) -> list[Clause]:
        return [clause for clause in (self.resolution, self.standing, self.price, *self.triggers.values()) if clause]

    def __iter__(self) -> Iterator[Instruction]:
        return (instruction for clause in self.clauses() for instruction in clause)
