"""Works out, once a match, what policies want to know about its cards at a glance."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, cast

import numpy as np

from simcore.contract.records import fill
from simcore.games.bakugan.cards.notation.program import Clause, Instruction, Program
from simcore.games.bakugan.records.state import CORES, CORES_A_SIDE, OWNER_SHIFT, SLOT_MASK
from simcore.games.bakugan.records.tables import Role, Tables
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
_IN_DAMAGE = {Stat.DAMAGE: 1.0, Stat.FROST: 0.7, Stat.DOUBLESTRIKE: 5.0, Stat.SHADOWSTRIKE: 0.5}
_BRAWL_OPS = (Op.SET_POWER, Op.REROLL, Op.BY_DAMAGE, Op.ATTACH, Op.DETACH, Op.SWAP)
_STOPPING_OPS = (Op.STOP, Op.DRAW_DAMAGE, Op.END_TURN)
_FOR_THIS_TURN_ONLY = (Op.CHANGE, Op.NEGATE, Op.SET_POWER, Op.REROLL, Op.BY_DAMAGE)


def write_hints(tables: Tables, cards: Mapping[int, Mapping[str, Any]], programs: Mapping[int, Program]) -> None:
    hints, roles = tables.hints, [[0, 0] for _ in Role]
    fill(
        hints.potentials,
        {number: _potential(card["power"], card["damage"], programs[number]) for number, card in cards.items()},
    )
    for number, card in cards.items():
        for role in _roles_of(card["type"], programs[number]):
            roles[role][number >> OWNER_SHIFT] |= 1 << (number & SLOT_MASK)
        if card["type"] == CardType.CHARACTER:
            _write_cores(tables.cores, hints, card["bakugan"], card["faction"])
    np.copyto(cast(Any, hints.roles), roles)


def _with_conditions(clause: Clause) -> Iterator[tuple[Instruction, list[Instruction]]]:
    for index, step in enumerate(clause):
        yield (
            step,
            [test for test in clause[:index] if test.op in (Op.TEST, Op.ELSE, Op.EITHER, Op.OR) and test.jump > index],
        )


def _likelihood(tests: list[Instruction]) -> float:
    needs_fury = any(test.op == Op.TEST and test.counter == Counter.HAND and not test.high for test in tests)
    return _IF_HAND_IS_EMPTY if needs_fury else _IF_LUCKY if tests else 1


@lru_cache(maxsize=4096)
def _potential(power: int, damage: int, program: Program) -> Mapping[str, Any]:
    on_cores = {Stat.POWER: [power] * len(CoreType), Stat.DAMAGE: [damage] * len(CoreType)}
    best_power, best_damage, extras = float(power), float(damage), len(program.traits)
    for clause in program.clauses():
        for step, tests in _with_conditions(clause):
            if step.op != Op.CHANGE:
                extras += step.family != Family.STEERING
                continue
            size = abs(step.amount) * (1 if step.counter == Counter.ONE else _USUAL_COUNT) * _likelihood(tests)
            best_power += size * (step.stat == Stat.POWER)
            best_damage += size * _IN_DAMAGE.get(step.stat, 0)
            if clause is program.standing and step.who == Who.THIS and step.stat in on_cores:
                for kind in CoreType:
                    if all(test.counter == Counter.HOLDING and test.counted >> kind & 1 for test in tests):
                        on_cores[step.stat][kind] = max(
                            -_LARGEST, min(on_cores[step.stat][kind] + step.amount, _LARGEST)
                        )
    numbers = {"power": best_power, "damage": best_damage, "extras": extras}
    return numbers | {"power_on": on_cores[Stat.POWER], "damage_on": on_cores[Stat.DAMAGE]}


@lru_cache(maxsize=4096)
def _roles_of(kind: CardType, program: Program) -> frozenset[Role]:
    return frozenset(_roles(kind, program))


def _roles(kind: CardType, program: Program) -> Iterator[Role]:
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


def _write_cores(cores: Any, hints: Any, bakugan: int, faction: int) -> None:
    earned, looks = (
        cores["bonus_factions"] & faction != 0,
        np.arange(CORES) // CORES_A_SIDE * len(CoreType) + cores["type"],
    )
    alike = looks[:, None] == looks
    for table, name in ((hints.core_power, "power"), (hints.core_damage, "damage")):
        values = cores[name].astype(float) + cores[f"bonus_{name}"] * earned
        table[bakugan] = (alike * values).sum(axis=1) / alike.sum(axis=1), values
