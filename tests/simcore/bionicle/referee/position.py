"""The referee's position, on plain coordinates and lists: who is where, and whom a phrase of an effect means."""

from collections import Counter
from dataclasses import dataclass, field

from simcore.games.bionicle.cards.table import effect_of, is_called
from simcore.games.bionicle.records.board import Shape
from simcore.games.bionicle.records.clauses import AFFLICTIONS, Aim, Pick, Quality, Stat, Timing

CELLS = range(30)
ABILITY, POWER = 0, 1


def sign(value):
    return (value > 0) - (value < 0)


def offset(start, end):
    return end // 5 - start // 5, end % 5 - start % 5


def distance(start, end):
    return max(map(abs, offset(start, end)))


def depth(cell, side):
    """Rows from that side's back row."""
    return 5 - cell // 5 if side else cell // 5


def adjacent(start, pattern, side):
    steps = [(-1 if side else 1, 0)]
    if pattern not in ("front", "forward"):
        steps = [(0, 1), (0, -1), (1, 0), (-1, 0), *[(1, 1), (1, -1), (-1, 1), (-1, -1)] * (pattern == "around")]
    ends = ((start // 5 + rows, start % 5 + columns) for rows, columns in steps)
    return {row * 5 + column for row, column in ends if 0 <= row < 6 and 0 <= column < 5}


def walk(start, steps, pattern, side, passable):
    reached = {start}
    for _ in range(min(30, steps)):
        reached |= {to for at in reached for to in adjacent(at, pattern, side)} & passable
    return reached - {start}


@dataclass(eq=False)
class Item:
    """A card on the table, with the uses that were made of it."""

    card: object
    number: int = 0
    cell: int | None = None
    """Where it lies, for a dropped mask."""
    made: Counter = field(default_factory=Counter)
    ready_at: Counter = field(default_factory=Counter)

    @property
    def effect(self):
        return effect_of(self.card)


@dataclass(eq=False)
class Fighter:
    number: int
    own: Item
    mask: Item | None
    cell: int
    """Where it stands, or where it fell."""
    revivals: int
    life: int = 0
    alive: bool = True
    face_up: bool = False
    seen: bool = False
    closed: bool = False
    locked: bool = False
    mask_closed: bool = False
    moved: bool = False
    changes: list = field(default_factory=list)
    """Of (stat, amount, the turn at whose start it ends or None, the timing that ends it or None)."""
    gifts: Counter = field(default_factory=Counter)
    """From passive clauses."""

    @property
    def side(self):
        return self.number // 16

    @property
    def items(self):
        return [(source, item) for source, item in ((ABILITY, self.own), (POWER, self.mask)) if item]

    @property
    def full_life(self):
        return max(1, self.own.card["life"] + sum(item.effect.life for _, item in self.items))

    def printed(self, stat):
        return self.own.card[stat.name.lower()] if stat in (Stat.STRIKE, Stat.MOVE) else 0

    def stat(self, stat):
        fixed = sum(item.effect.always[stat] for _, item in self.items) if stat <= Stat.BLOCK else 0
        changed = sum(amount for each, amount, *_ in self.changes if each == stat)
        return self.printed(stat) + fixed * (self.face_up and self.alive) + changed + self.gifts[stat]

    def end_changes_until(self, timing):
        self.changes = [change for change in self.changes if change[3] != timing]

    def add(self, stat, amount):
        self.changes.append((stat, amount, None, None))

    def has(self, trait):
        return self.stat(trait) > 0

    def is_silent(self, source):
        return self.has(Stat.SILENCED) or (source == POWER and self.has(Stat.MASK_SILENCED))

    def is_(self, quality):
        if not self.alive:
            return quality == Quality.DEAD
        return {
            Quality.WOUNDED: self.life < self.full_life,
            Quality.UNWOUNDED: self.life == self.full_life,
            Quality.OPEN: not self.closed,
            Quality.CLOSED: self.closed,
            Quality.UNLOCKED: not self.locked,
            Quality.POISONED: self.has(Stat.POISON),
            Quality.MASKED: self.mask is not None,
            Quality.UNMASKED: self.mask is None,
            Quality.MOVED: self.moved,
            Quality.UNMOVED: not self.moved,
            Quality.AFFLICTED: any(map(self.has, AFFLICTIONS)),
            Quality.DEAD: False,
        }[quality]


@dataclass
class Scope:
    user: Fighter
    attacker: Fighter | None = None
    victim: Fighter | None = None
    targets: list = field(default_factory=list)
    cells: list = field(default_factory=list)

    def named(self, aim):
        one = {Aim.SELF: self.user, Aim.ATTACKER: self.attacker, Aim.VICTIM: self.victim}.get(aim)
        return list(self.targets) if aim == Aim.TARGET else [one] if one else []


class Position:
    fighters: dict

    def everyone(self, side=None):
        return [each for _, each in sorted(self.fighters.items()) if side in (None, each.side)]

    def standing(self, side=None):
        return [each for each in self.everyone(side) if each.alive and each.face_up]

    def hidden(self, side):
        return [each for each in self.everyone(side) if not each.face_up]

    def empty(self):
        return set(CELLS) - {each.cell for each in self.everyone() if each.alive}

    def on(self, cell):
        return next(each for each in self.everyone() if each.alive and each.cell == cell)

    def centre(self, selector, scope):
        if named := scope.named(selector.centre):
            return named[0].cell, named[0].side
        return (min(scope.cells), scope.user.side) if selector.centre == Aim.TARGET and scope.cells else (None, None)

    def region(self, selector, scope):
        centre, facing = self.centre(selector, scope)
        if centre is None:
            return set()

        def is_in(cell):
            rows, aside = offset(centre, cell)
            ahead, row = -rows if facing else rows, depth(cell, scope.user.side)
            shapes = {
                Shape.ANY: True,
                Shape.LINE: 0 in (rows, aside),
                Shape.ROW: rows == 0,
                Shape.COLUMN: aside == 0,
                Shape.AHEAD: aside == 0 and ahead > 0,
                Shape.BEHIND: aside == 0 and ahead < 0,
                Shape.DIAGONAL: abs(rows) == abs(aside),
            }
            is_seen = not selector.in_sight or self.is_in_sight(centre, cell)
            return (
                distance(centre, cell) <= selector.distance
                and shapes[selector.shape]
                and row in selector.rows
                and is_seen
            )

        return set(filter(is_in, CELLS))

    def is_in_sight(self, start, end):
        rows, aside = offset(start, end)
        line = {start + step * (5 * sign(rows) + sign(aside)) for step in range(1, distance(start, end))}
        return (0 in (rows, aside) or abs(rows) == abs(aside)) and line <= self.empty()

    def fits(self, selector, fighter):
        return (
            (not selector.names or any(is_called(fighter.own.card, name) for name in selector.names))
            and selector.life[0] <= fighter.life <= selector.life[1]
            and fighter.stat(Stat.TOKENS) >= selector.tokens
            and all(fighter.is_(quality) for quality in selector.qualities)
        )

    def members(self, selector, scope):
        side, aim = scope.user.side, selector.aim
        if aim == Aim.FALLEN_FRIEND:
            return [each for each in self.everyone(side) if not each.alive and self.fits(selector, each)]
        region = self.region(selector, scope)
        if aim == Aim.EMPTY_CELL:
            return sorted(region & self.empty())
        if aim == Aim.HIDDEN_ENEMY:
            return sorted(region & {each.cell for each in self.hidden(1 - side)})
        found = scope.named(aim)
        if aim in (Aim.FRIEND, Aim.ENEMY, Aim.OTHER):
            group = self.standing({Aim.FRIEND: side, Aim.ENEMY: 1 - side}.get(aim))
            left_out = {scope.user, *scope.named(selector.centre)} - ({scope.user} if selector.with_self else set())
            found = [each for each in group if each not in left_out]
        return [each for each in found if each.cell in region and self.fits(selector, each)]

    def reachable(self, selector, scope):
        found = self.members(selector, scope)
        if selector.aim == Aim.FALLEN_FRIEND:
            return found if scope.user.revivals and self.region(selector, scope) & self.empty() else []
        if selector.aim not in (Aim.ENEMY, Aim.OTHER):
            return found
        shields = [Stat.IMMUNE, *[Stat.INVISIBLE] * (selector.pick != Pick.ALL)]
        return [each for each in found if each.side == scope.user.side or not any(map(each.has, shields))]

    def holds(self, condition, scope, subject=None):
        if condition is None or condition.counted is None:
            return True
        counted = condition.counted
        if counted.aim == Aim.SUBJECT:
            return (subject.cell in self.region(counted, scope) and self.fits(counted, subject)) != condition.negated
        return (len(self.members(counted, scope)) >= condition.least) != condition.negated

    def amount(self, step, scope, subject, pips=0):
        amount = step.amount + (pips if step.dice > 0 else -pips)
        amount *= subject.printed(step.stat) if step.of_printed else 1
        amount *= len(self.members(step.for_each, scope)) if step.for_each else 1
        amount *= scope.user.stat(Stat.TOKENS) if step.per_token else 1
        is_a_change = step.verb.name == "BOOST" and (step.stat <= Stat.RANGE or step.stat == Stat.TOKENS)
        return max(-step.largest if is_a_change else 0, min(amount, step.largest))

    def passives(self):
        """Each step that holds now, with a warrior that it holds for, and its amount."""
        for user in self.standing():
            for clause in (each for _, item in user.items for each in item.effect.clauses):
                scope = Scope(user)
                if clause.timing == Timing.ALWAYS and self.holds(clause.condition, scope):
                    scope.targets = self.members(clause.target, scope)
                    for step in clause.steps:
                        for each in self.members(step.subject, scope) if step.subject else scope.targets:
                            if self.holds(step.condition, scope, each):
                                yield step, each, self.amount(step, scope, each)

    def refresh(self):
        for each in self.everyone():
            each.gifts = Counter()
        for step, each, amount in list(self.passives()):
            each.gifts[step.stat] += 0 if step.against else amount

    def against(self, stat, fighter, other):
        return fighter.stat(stat) + sum(
            amount
            for step, each, amount in self.passives()
            if each is fighter
            and step.stat == stat
            and step.against
            and self.holds(step.against, Scope(fighter), other)
        )
