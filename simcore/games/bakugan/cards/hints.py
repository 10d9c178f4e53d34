"""Works out what policies want to know about a card at a glance."""

from collections.abc import Iterator

from simcore.games.bakugan.cards.notation.program import Clause, Instruction, Program
from simcore.games.bakugan.records.tables import Potential, Role
from simcore.games.bakugan.records.terms import (
    STAYING_TYPES,
    CardType,
    CoreType,
    Counter,
    Family,
    Op,
    Stat,
    Trigger,
    Who,
    Zone,
)

_LARGEST = 2**15 - 1
_USUAL_COUNT = 2.5
_IF_LUCKY = 0.6
_IF_HAND_IS_EMPTY = 0.2
"""These two are the share of a conditional change that a glance counts."""
IN_DAMAGE = {Stat.DAMAGE: 1.0, Stat.FROST: 0.7, Stat.DOUBLESTRIKE: 5.0, Stat.SHADOWSTRIKE: 0.5}
_BRAWL_OPS = (Op.SET_POWER, Op.REROLL, Op.BY_DAMAGE, Op.ATTACH, Op.DETACH, Op.SWAP)
_STOPPING_OPS = (Op.STOP, Op.DRAW_DAMAGE, Op.END_TURN)
_FOR_THIS_TURN_ONLY = (Op.CHANGE, Op.NEGATE, Op.SET_POWER, Op.REROLL, Op.BY_DAMAGE)


def _with_conditions(clause: Clause) -> Iterator[tuple[Instruction, list[Instruction]]]:
    for index, step in enumerate(clause):
        yield (
            step,
            [test for test in clause[:index] if test.op in (Op.TEST, Op.ELSE, Op.EITHER, Op.OR) and test.jump > index],
        )


def _likely_amount(step: Instruction, tests: list[Instruction]) -> float:
    needs_fury = any(test.op == Op.TEST and test.counter == Counter.HAND and not test.high for test in tests)
    likelihood = _IF_HAND_IS_EMPTY if needs_fury else _IF_LUCKY if tests else 1
    return abs(step.amount) * (1 if step.counter == Counter.ONE else _USUAL_COUNT) * likelihood


def write_potential(potential: Potential, power: int, damage: int, program: Program) -> None:
    on_cores = {Stat.POWER: [power] * len(CoreType), Stat.DAMAGE: [damage] * len(CoreType)}
    best_power, best_damage, extras = float(power), float(damage), len(program.traits)
    for clause in program.clauses():
        for step, tests in _with_conditions(clause):
            if step.op != Op.CHANGE:
                extras += step.family != Family.STEERING
                continue
            size = _likely_amount(step, tests)
            best_power += size * (step.stat == Stat.POWER)
            best_damage += size * IN_DAMAGE.get(step.stat, 0)
            if clause is program.standing and step.who == Who.THIS and step.stat in on_cores:
                for kind in CoreType:
                    if all(test.counter == Counter.HOLDING and test.counted >> kind & 1 for test in tests):
                        on_cores[step.stat][kind] = max(
                            -_LARGEST, min(on_cores[step.stat][kind] + step.amount, _LARGEST)
                        )
    potential.power, potential.damage, potential.extras = best_power, best_damage, extras
    for kind in CoreType:
        potential.power_on[kind], potential.damage_on[kind] = on_cores[Stat.POWER][kind], on_cores[Stat.DAMAGE][kind]


def roles_of(kind: CardType, program: Program) -> Iterator[Role]:
    if kind in STAYING_TYPES:
        yield Role.BUILDING
    if kind == CardType.EVO:
        yield from (Role.BRAWL, Role.OFFENCE)
    if program.triggers.keys() & {Trigger.OPENING, Trigger.OPEN}:
        yield Role.EARLY
    for step in (*program.resolution, *program.standing, *program.triggers.get(Trigger.PLAY, ())):
        if step.op in _BRAWL_OPS or (step.op == Op.CHANGE and step.stat in (Stat.POWER, Stat.DAMAGE)):
            yield Role.BRAWL if step.op != Op.CHANGE or step.stat == Stat.POWER else Role.DAMAGE_BRAWL
        if step.op == Op.ATTACH or (step.op == Op.CHANGE and step.stat != Stat.POWER):
            yield Role.OFFENCE if step.amount > 0 else Role.DEFENCE
        if step.op == Op.DETACH:
            yield Role.DEFENCE
        if step.op == Op.NEGATE:
            yield Role.NEGATING
        elif step.op in _STOPPING_OPS:
            yield Role.STOPPING
        elif step.family != Family.STEERING and step.op not in _FOR_THIS_TURN_ONLY and step.zone != Zone.IT:
            yield Role.BUILDING
