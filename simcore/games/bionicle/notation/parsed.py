"""An effect as it was written, in plain Python. The kernel's records, the English text and the checks start here."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from simcore.contract.cards import EffectNumber
from simcore.games.bionicle.records.board import EVERY_ROW, FARTHEST, Shape
from simcore.games.bionicle.records.clauses import BASIC_STATS, LARGEST_VALUE, Aim, Pick, Quality, Stat, Timing, Verb

ANY_LIFE = (0, 2**15 - 1)
GROUPS = (Aim.FRIEND, Aim.ENEMY, Aim.OTHER)
CELL_VERBS = {Aim.EMPTY_CELL: (Verb.JUMP, Verb.SUMMON, Verb.CARRY), Aim.HIDDEN_ENEMY: (Verb.LOOK, Verb.REVEAL)}
"""What can be done with each target that is a cell."""
ZONES = {
    "on own half": frozenset((0, 1, 2)),
    "on enemy half": frozenset((3, 4, 5)),
    **{f"in own {rank} row": frozenset((row,)) for row, rank in enumerate(("back", "middle", "front"))},
    **{f"in enemy {rank} row": frozenset((row,)) for row, rank in enumerate(("front", "middle", "back"), 3)},
}

_OPENING_VERBS = {Aim.EMPTY_CELL: Verb.JUMP, Aim.HIDDEN_ENEMY: Verb.LOOK, Aim.FALLEN_FRIEND: Verb.REVIVE}
_PLAIN_VERBS = (Verb.WOUND, Verb.HEAL, Verb.CLOSE, Verb.LOCK, Verb.OPEN, Verb.BOOST, Verb.SWAP)
_CHANGED_BY = {
    Verb.HEAL: Quality.WOUNDED,
    Verb.CLOSE: Quality.OPEN,
    Verb.OPEN: Quality.CLOSED,
    Verb.LOCK: Quality.UNLOCKED,
    Verb.CURE: Quality.AFFLICTED,
    Verb.MOVE_AGAIN: Quality.MOVED,
    Verb.RECOVER_MASK: Quality.UNMASKED,
    **dict.fromkeys((Verb.STEAL_MASK, Verb.DROP_MASK, Verb.DESTROY_MASK, Verb.OPEN_MASK), Quality.MASKED),
}
_ANYONE = frozenset((Quality.OPEN, Quality.CLOSED))


@dataclass(frozen=True)
class Selector:
    aim: Aim
    pick: Pick = Pick.CHOSEN
    most: int = 1
    distance: int = FARTHEST
    shape: Shape = Shape.ANY
    rows: frozenset[int] = EVERY_ROW
    """Counted from the back row of the user's side."""
    in_sight: bool = False
    with_self: bool = False
    tokens: int = 0
    centre: Aim = Aim.SELF
    qualities: frozenset[Quality] = frozenset()
    life: tuple[int, int] = ANY_LIFE
    names: tuple[str, ...] = ()
    """Of cards or classes, any of which fits."""

    @property
    def is_one(self) -> bool:
        return self.pick != Pick.ALL and self.most == 1


SELF = Selector(Aim.SELF)


@dataclass(frozen=True)
class Condition:
    counted: Selector | None = None
    least: int = 1
    negated: bool = False
    pips: tuple[int, ...] = ()
    is_about_step: bool = False


@dataclass(frozen=True)
class Step:
    verb: Verb
    stat: Stat = Stat.STRIKE
    amount: int = 0
    dice: int = 0
    faces: int = 0
    of_printed: bool = False
    for_each: Selector | None = None
    largest: int = LARGEST_VALUE
    subject: Selector | None = None
    """None for the clause's target."""
    blockable: bool = False
    piercing: bool = False
    lasting: bool = False
    rounds: int = 1
    next_turn: bool = False
    until: Timing = Timing.USED
    per_token: bool = False
    against: Condition | None = None
    condition: Condition | None = None
    summoned: tuple[str, ...] = ()

    @property
    def is_simple(self) -> bool:
        varies = self.dice or self.of_printed or self.for_each or self.per_token or self.against or self.condition
        return not varies and self.subject in (None, SELF)

    @property
    def is_plain(self) -> bool:
        return self.is_simple and self.stat < BASIC_STATS and self.rounds == 1 and not (self.piercing or self.until)


@dataclass(frozen=True)
class Clause:
    target: Selector
    steps: tuple[Step, ...]
    timing: Timing = Timing.USED
    watched: Selector = SELF
    role: Aim = Aim.ATTACKER
    condition: Condition | None = None
    uses: int = 0
    pause: int = 0
    cost: int = 1
    tokens: int = 0
    repeats: int = 1
    distinct: bool = False
    leads_on: bool = False

    @property
    def is_an_action(self) -> bool:
        return self.timing in (Timing.USED, Timing.FOLLOW_UP)

    @property
    def is_plain_use(self) -> bool:
        """Its targets can be found in lanes, and the tuned part of the policy can weigh it."""
        target, (first, *later) = self.target, self.steps
        if self != Clause(Selector(target.aim, target.pick, distance=target.distance), self.steps):
            return False
        may_be_all = target.aim not in (Aim.EMPTY_CELL, Aim.FALLEN_FRIEND)
        if target.pick != Pick.CHOSEN and not (target.pick == Pick.ALL and may_be_all):
            return False
        if target.aim == Aim.FALLEN_FRIEND and target.distance != 1:
            return False
        opens_well = first.verb == _OPENING_VERBS[target.aim] if target.aim in _OPENING_VERBS else True
        others = later if target.aim in _OPENING_VERBS else self.steps
        is_basic = all(step.verb in _PLAIN_VERBS for step in others)
        return opens_well and is_basic and all(step.is_plain and not _is_long_lock(step) for step in self.steps)

    @property
    def changes(self) -> frozenset[Quality]:
        """A warrior is a target only if it has one of these, since the clause would leave any other as it is."""
        steps = [step for step in self.steps if step.subject != SELF or self.target == SELF]
        if self.leads_on or any(step.subject or step.verb not in _CHANGED_BY for step in steps):
            return _ANYONE
        return frozenset(_CHANGED_BY[step.verb] for step in steps) or _ANYONE

    @property
    def revives_the_fallen(self) -> bool:
        return any((step.subject or self.target).aim == Aim.FALLEN_FRIEND for step in self.steps)

    def conditions(self) -> list[Condition]:
        return [each for each in (self.condition, *(step.condition for step in self.steps)) if each]

    def selectors(self) -> Iterator[Selector]:
        yield from (self.target, self.watched)
        yield from (each.counted for each in self.conditions() if each.counted)
        for step in self.steps:
            yield from filter(None, (step.subject, step.for_each, step.against and step.against.counted))


def _is_long_lock(step: Step) -> bool:
    return step.verb == Verb.LOCK and step.lasting


@dataclass(frozen=True)
class Effect:
    clauses: tuple[Clause, ...] = ()
    """Without what `always` and `life` hold."""
    always: tuple[int, ...] = (0,) * BASIC_STATS
    """What it adds to its own warrior's basic stats in every position."""
    life: int = 0
    numbers: tuple[EffectNumber, ...] = ()

    @cached_property
    def can_be_used(self) -> bool:
        return any(clause.timing == Timing.USED for clause in self.clauses)

    @cached_property
    def summons(self) -> tuple[str, ...]:
        return tuple(name for clause in self.clauses for step in clause.steps for name in step.summoned)

    @cached_property
    def name_groups(self) -> tuple[tuple[str, ...], ...]:
        """The names in each of its filters and summonses."""
        filters = (each.names for clause in self.clauses for each in clause.selectors())
        summonses = (step.summoned for clause in self.clauses for step in clause.steps)
        return tuple(dict.fromkeys(names for names in (*filters, *summonses) if names))
