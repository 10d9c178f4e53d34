"""Works out, once a match, what policies want to know about its cards at a glance."""

from collections.abc import Iterator, Mapping
from statistics import mean

from simcore.bakugan.notation.program import Clause, Instruction, Program
from simcore.bakugan.state import CORES, CORES_A_SIDE, OWNER_SHIFT, SLOT_MASK
from simcore.bakugan.tables import Card, Gist, Role, Tables
from simcore.bakugan.terms import CardType, CoreType, Counter, Op, Stat, Trigger, Who, Zone

_USUAL_COUNT = 2.5
_IF_LUCKY = 0.6
_IF_HAND_IS_EMPTY = 0.2
"""These two are the share of a conditional change that a glance counts."""
_IN_DAMAGE = {Stat.DAMAGE: 1.0, Stat.FROST: 0.7, Stat.DOUBLESTRIKE: 5.0, Stat.SHADOWSTRIKE: 0.5}
_BRAWL_OPS = (Op.SET_POWER, Op.REROLL, Op.BY_DAMAGE, Op.ATTACH, Op.DETACH, Op.SWAP)
_STOPPING_OPS = (Op.STOP, Op.DRAW_DAMAGE, Op.END_TURN)
_FOR_THIS_TURN_ONLY = (Op.CHANGE, Op.NEGATE, Op.SET_POWER, Op.REROLL, Op.BY_DAMAGE)


def write_guide(tables: Tables, programs: Mapping[int, Program]) -> None:
    for number, program in programs.items():
        card = tables.cards[number]
        _write_gist(tables.guide.gists[number], card, program)
        for role in _roles(card, program):
            tables.guide.roles[role][number >> OWNER_SHIFT] |= 1 << (number & SLOT_MASK)
        if card.type == CardType.CHARACTER:
            _write_cores(tables, card)


def _with_conditions(clause: Clause) -> Iterator[tuple[Instruction, list[Instruction]]]:
    for index, step in enumerate(clause):
        yield (
            step,
            [test for test in clause[:index] if test.op in (Op.TEST, Op.ELSE, Op.EITHER, Op.OR) and test.jump > index],
        )


def _likelihood(tests: list[Instruction]) -> float:
    needs_fury = any(test.op == Op.TEST and test.counter == Counter.HAND and not test.high for test in tests)
    return _IF_HAND_IS_EMPTY if needs_fury else _IF_LUCKY if tests else 1


def _write_gist(gist: Gist, card: Card, program: Program) -> None:
    gist.power, gist.damage, gist.extras = card.power, card.damage, len(program.traits)
    for kind in CoreType:
        gist.power_on[kind], gist.damage_on[kind] = card.power, card.damage
    for clause in program.clauses():
        for step, tests in _with_conditions(clause):
            if step.op != Op.CHANGE:
                gist.extras += step.op > Op.CHANGE
                continue
            size = abs(step.amount) * (1 if step.counter == Counter.ONE else _USUAL_COUNT) * _likelihood(tests)
            gist.power += size * (step.stat == Stat.POWER)
            gist.damage += size * _IN_DAMAGE.get(step.stat, 0)
            if clause is program.standing and step.who == Who.THIS and step.stat <= Stat.DAMAGE:
                numbers = gist.power_on if step.stat == Stat.POWER else gist.damage_on
                for kind in CoreType:
                    if all(test.counter == Counter.HOLDING and test.counted >> kind & 1 for test in tests):
                        numbers[kind] = min(int(numbers[kind]) + step.amount, 2**15 - 1)


def _roles(card: Card, program: Program) -> Iterator[Role]:
    stays = card.type >= CardType.HERO
    if stays:
        yield Role.BUILDING
    if card.type == CardType.EVO:
        yield from (Role.BRAWL, Role.OFFENCE)
    if program.triggers.keys() & {Trigger.OPENING, Trigger.OPEN}:
        yield Role.EARLY
    for step in (*program.resolution, *program.standing, *program.triggers.get(Trigger.PLAY, ())):
        if step.op in _BRAWL_OPS or (step.op == Op.CHANGE and step.stat <= Stat.DAMAGE):
            yield Role.BRAWL if step.op != Op.CHANGE or step.stat == Stat.POWER else Role.DAMAGE_BRAWL
        if step.op == Op.ATTACH or (step.op == Op.CHANGE and step.stat != Stat.POWER):
            yield Role.OFFENCE if step.amount > 0 else Role.DEFENCE
        if step.op == Op.DETACH:
            yield Role.DEFENCE
        if step.op == Op.NEGATE:
            yield Role.NEGATING
        elif step.op in _STOPPING_OPS:
            yield Role.STOPPING
        elif step.op > Op.CHANGE and step.op not in _FOR_THIS_TURN_ONLY and step.zone != Zone.IT:
            yield Role.BUILDING


def _write_cores(tables: Tables, character: Card) -> None:
    cores = [tables.cores[index] for index in range(CORES)]
    earned = [bool(core.bonus_factions & character.faction) for core in cores]
    powers = [int(core.power) + int(core.bonus_power) * each for core, each in zip(cores, earned, strict=True)]
    damages = [int(core.damage) + int(core.bonus_damage) * each for core, each in zip(cores, earned, strict=True)]
    looks = [(index // CORES_A_SIDE, core.type) for index, core in enumerate(cores)]
    for table, values in ((tables.guide.core_power, powers), (tables.guide.core_damage, damages)):
        for index in range(CORES):
            table[character.bakugan, 1, index] = values[index]
            alike = (value for value, look in zip(values, looks, strict=True) if look == looks[index])
            table[character.bakugan, 0, index] = mean(alike)
