"""An effect in English. It starts from the clauses that the kernel is given, so it shows what will be played."""

from dataclasses import replace

from simcore.games.bionicle.notation.parsed import Clause, Effect, Selector, Step
from simcore.games.bionicle.records.clauses import LARGEST_VALUE, Aim, Pick, Stat, Timing, Verb
from simcore.games.bionicle.text.phrases import (
    amount_words,
    change_words,
    condition_words,
    counted,
    duration_words,
    group_words,
    selector_words,
)

_PREDICATES = {
    Verb.CLOSE: "is closed",
    Verb.OPEN: "is opened",
    Verb.SWAP: "changes places with this warrior",
    Verb.CURE: "is cured",
    Verb.CHOOSE: "is chosen",
    Verb.KILL: "dies",
    Verb.ATTACK: "is struck by this warrior",
    Verb.CONTROL: "strikes its own weakest neighbour",
    Verb.MOVE_AGAIN: "may move again",
    Verb.STEAL_MASK: "loses its mask to this warrior",
    Verb.DROP_MASK: "drops its mask",
    Verb.DESTROY_MASK: "loses its mask for good",
    Verb.RECOVER_MASK: "puts on the nearest dropped mask of its kind",
    Verb.OPEN_MASK: "has its mask opened",
    Verb.PUSH: "is pushed {cells} away",
    Verb.PULL: "is pulled {cells} nearer",
    Verb.ADVANCE: "goes {cells} forward",
    Verb.RETREAT: "goes {cells} back",
    Verb.HEAL: "is healed of {wounds}",
    Verb.WOUND: "takes {wounds}",
    Verb.GAIN: "gives its side {actions}",
    Verb.LOSE: "costs its side {actions}",
}
_ON_CELLS = {
    Verb.CARRY: "carries the victim to",
    Verb.JUMP: "jumps to",
    Verb.LOOK: "looks at",
    Verb.REVEAL: "turns up",
    Verb.SUMMON: "summons {cards} to",
}
_HAPPENINGS = {
    (Timing.STRIKE, Aim.ATTACKER): "strikes, hit or miss",
    (Timing.STRIKE, Aim.VICTIM): "is struck at, hit or miss",
    (Timing.HIT, Aim.ATTACKER): "hits with a strike",
    (Timing.HIT, Aim.VICTIM): "is hit by a strike",
    (Timing.BLOCK, Aim.VICTIM): "blocks",
    (Timing.WOUND, Aim.ATTACKER): "wounds a warrior",
    (Timing.WOUND, Aim.VICTIM): "is wounded",
    (Timing.HEAL, Aim.VICTIM): "is healed",
    (Timing.DEATH, Aim.ATTACKER): "kills",
    (Timing.DEATH, Aim.VICTIM): "dies",
    (Timing.MOVE, Aim.ATTACKER): "moves",
    (Timing.REVIVAL, Aim.VICTIM): "is revived",
    (Timing.REVEAL, Aim.ATTACKER): "is turned face up or summoned",
}
_TIMES = {
    Timing.ALWAYS: "always",
    Timing.TURN_START: "at the start of its turn",
    Timing.TURN_END: "at the end of its turn",
    Timing.FOLLOW_UP: "then, if the player wishes",
}


def describe(effect: Effect) -> str:
    named = [*zip((stat.name.lower() for stat in Stat), effect.always, strict=False), ("life", effect.life)]
    changes = [f"{name} {change:+}" for name, change in named if change]
    sentences = [f"always has {' and '.join(changes)}"] if changes else []
    uses = 0
    for clause in effect.clauses:
        first, *later = _sentences(clause)
        heading = _heading(clause)
        if clause.timing == Timing.USED and len(effect.clauses) > 1:
            heading, uses = ["as another action" if uses else "as an action", *heading], uses + 1
        sentences += [f"{', '.join(heading)}: {'; '.join([first, *later])}"] if heading else [first, *later]
        if clause.timing == Timing.FOLLOW_UP:
            sentences[-1] = sentences[-1].replace("the victim", "the earlier target")
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def _heading(clause: Clause) -> list[str]:
    words = [_TIMES[clause.timing]] if clause.timing in _TIMES else []
    if happening := _HAPPENINGS.get((clause.timing, clause.role)):
        words.append(f"when {selector_words(clause.watched, as_one=True)} {happening}")
    if clause.uses:
        words.append({1: "once", 2: "twice"}.get(clause.uses, f"{clause.uses} times") + " in a game")
    if clause.pause:
        words.append("once in a turn" if clause.pause == 1 else f"once in {counted(clause.pause // 2, 'round')}")
    if clause.cost != 1:
        words.append(f"for {counted(clause.cost, 'action point')}")
    if clause.tokens:
        words.append(f"for {counted(clause.tokens, 'token')}")
    if clause.repeats > 1:
        words.append(f"up to {clause.repeats} times" + (", each with another target" if clause.distinct else ""))
    return [*words, condition_words(clause.condition)] if clause.condition else words


def _sentences(clause: Clause) -> list[str]:
    sentences: list[str] = []
    previous, is_introduced = None, False
    for step in clause.steps:
        selector = step.subject or clause.target
        who = selector_words(selector)
        if is_introduced and not step.subject and selector.aim not in (Aim.SELF, Aim.ATTACKER, Aim.VICTIM):
            who = "each target" if selector.pick == Pick.ALL or selector.most > 1 else "the target"
        is_introduced |= not step.subject
        ending = f" {condition_words(step.condition)}" if step.condition else ""
        if step.verb in _ON_CELLS or step.verb == Verb.REVIVE:
            sentences.append(_arrival(step, selector, who) + ending)
            previous = None
        elif selector == previous:
            sentences[-1] += f" and {_predicate(step, clause)}{ending}"
        else:
            sentences.append(f"{who} {_predicate(step, clause)}{ending}")
        if step.verb not in _ON_CELLS and step.verb != Verb.REVIVE:
            previous = None if ending else selector
    return sentences


def _arrival(step: Step, selector: Selector, who: str) -> str:
    if step.verb != Verb.REVIVE:
        return f"{_ON_CELLS[step.verb].format(cards=' or '.join(step.summoned))} {who}"
    life = "its full" if step.amount == LARGEST_VALUE else amount_words(step)
    where = group_words(selector).place if selector.aim == Aim.FALLEN_FRIEND else " where it fell"
    return f"{who} returns{where} with {life} life{_for_each(step)}"


def _for_each(step: Step) -> str:
    limit = f", up to {step.largest}" if step.largest < LARGEST_VALUE else ""
    if step.per_token:
        return f" for each token on this warrior{limit}"
    return (f" for {selector_words(step.for_each)}" if step.for_each else "") + limit


def _predicate(step: Step, clause: Clause) -> str:
    if step.verb == Verb.LOCK:
        turns = "through its next turn" if step.rounds == 1 else f"through its next {step.rounds} turns"
        ending = duration_words(Stat.FROZEN, None, step.until)
        return f"is closed and stays so {'until it is opened' if step.lasting else turns}{ending and f', or{ending}'}"
    if step.verb == Verb.BOOST and step.stat == Stat.TOKENS:
        if step.amount == -LARGEST_VALUE:
            return "loses all its tokens"
        is_lost = (step.dice or step.amount) < 0
        size = replace(step, amount=-step.amount, dice=-step.dice) if is_lost else step
        return f"{'loses' if is_lost else 'gains'} {counted(amount_words(size), 'token')}{_for_each(step)}"
    if step.verb == Verb.BOOST:
        against = f" against an enemy {condition_words(step.against).replace('if it', 'that')}" if step.against else ""
        duration = duration_words(step.stat, None if step.lasting else step.rounds, step.until)
        change = change_words(step.stat, amount_words(step, signed=step.stat <= Stat.RANGE))
        if step.of_printed:
            change = f"gets {step.amount + 1} times its printed {step.stat.name.lower()}"
        if step.against and step.stat == Stat.INVULNERABLE:
            change, against = "takes no wounds", against.replace("against", "from", 1)
        return change + _for_each(step) + against + ("" if clause.timing == Timing.ALWAYS else duration)
    amount = amount_words(step)
    wounds = "all its wounds" if step.verb == Verb.HEAL and step.amount == LARGEST_VALUE else counted(amount, "wound")
    words = _PREDICATES[step.verb].format(
        wounds=wounds, cells=counted(amount, "cell"), actions=counted(amount, "action")
    )
    notes = {" past armour": step.piercing, " unless it blocks": step.blockable, " next turn": step.next_turn}
    return words + _for_each(step) + "".join(note for note, holds in notes.items() if holds)
