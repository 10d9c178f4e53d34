"""A compiled effect in English. It reads the tables that the kernel reads, so it shows what will be played."""

from simcore.games.bionicle.records.board import FARTHEST
from simcore.games.bionicle.records.tables import Aim, Effect, Stat, Step, Verb

_TARGETS = {
    Aim.FRIEND: ("A friend", "Each friend"),
    Aim.ENEMY: ("An enemy", "Each enemy"),
    Aim.OTHER: ("Another warrior", "Each other warrior"),
    Aim.EMPTY_CELL: ("an empty cell", ""),
    Aim.HIDDEN_ENEMY: ("a face-down enemy", "each face-down enemy"),
}
_PREDICATES = {
    Verb.CLOSE: "is closed",
    Verb.LOCK: "is closed and stays so through its next turn",
    Verb.OPEN: "is opened",
    Verb.SWAP: "changes places with this warrior",
}


def describe(effect: Effect) -> str:
    changes = [f"{stat.name.lower()} {effect.always[stat]:+}" for stat in Stat if effect.always[stat]]
    sentences = [f"Always has {' and '.join(changes)}"] if changes else []
    previous = None
    for index in range(effect.step_count):
        step = effect.steps[index]
        subject = _subject(effect, step, index)
        if step.verb in (Verb.JUMP, Verb.LOOK, Verb.REVIVE):
            sentences.append(_opening(effect, step))
        elif step.on_self == previous:
            sentences[-1] += f" and {_predicate(step)}"
        else:
            sentences.append(f"{subject} {_predicate(step)}")
            previous = step.on_self
    return " ".join(f"{sentence}." for sentence in sentences)


def _target(effect: Effect) -> str:
    one, each = _TARGETS[Aim(effect.aim)]
    distance = {1: " next to this warrior", FARTHEST: ""}.get(effect.distance, f" within {effect.distance}")
    return (each if effect.area else one) + distance


def _subject(effect: Effect, step: Step, index: int) -> str:
    if step.on_self or effect.aim == Aim.SELF:
        return "This warrior"
    if any(not effect.steps[earlier].on_self for earlier in range(index)):
        return "Each target" if effect.area else "The target"
    return "" if effect.aim == Aim.FALLEN_FRIEND else _target(effect)


def _opening(effect: Effect, step: Step) -> str:
    if step.verb == Verb.REVIVE:
        return f"A fallen friend returns next to this warrior with {step.amount} life"
    return f"{'Jumps to' if step.verb == Verb.JUMP else 'Looks at'} {_target(effect)}"


def _predicate(step: Step) -> str:
    wounds = "1 wound" if step.amount == 1 else f"{step.amount} wounds"
    if step.verb == Verb.WOUND:
        return f"takes {wounds} unless it blocks" if step.blockable else f"takes {wounds}"
    if step.verb == Verb.HEAL:
        return f"is healed of {wounds}"
    if step.verb == Verb.BOOST:
        duration = "while it lives" if step.lasting else "for a round"
        return f"gets {Stat(step.stat).name.lower()} {step.amount:+} {duration}"
    return _PREDICATES[Verb(step.verb)]
