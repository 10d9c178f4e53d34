"""Why parts that are each in order may have no meaning together."""

from simcore.games.bionicle.notation.parsed import CELL_VERBS, GROUPS, SELF, Clause, Selector, Step
from simcore.games.bionicle.records.clauses import AFFLICTIONS, Aim, Pick, Stat, Timing, Verb

_BLOWS = (Timing.STRIKE, Timing.HIT, Timing.BLOCK, Timing.WOUND, Timing.DEATH)
_PARTIES = {Aim.ATTACKER: (*_BLOWS, Timing.MOVE), Aim.VICTIM: (*_BLOWS, Timing.REVIVAL, Timing.HEAL, Timing.FOLLOW_UP)}
"""The triggers that have each."""
_BETWEEN_TWO = (Verb.SWAP, Verb.PUSH, Verb.PULL, Verb.ATTACK, Verb.CONTROL, Verb.STEAL_MASK)
_HARMFUL_VERBS = (Verb.WOUND, Verb.KILL, Verb.CLOSE, Verb.LOCK, Verb.DROP_MASK, Verb.DESTROY_MASK, Verb.LOSE)
_IN_A_BLOW = (Stat.STRIKE, Stat.ARMOUR, Stat.BLOCK, Stat.PIERCING, Stat.UNBLOCKABLE, Stat.INVULNERABLE)


def spelled(member: Verb | Aim) -> str:
    return member.name.lower().replace("_", " ")


def _named_in(clause: Clause) -> set[Aim]:
    carried = {Aim.VICTIM for step in clause.steps if step.verb == Verb.CARRY}
    return carried | {aim for selector in clause.selectors() for aim in (selector.aim, selector.centre)}


def misfit_of_follow_up(before: Clause | None, clause: Clause) -> str | None:
    if before is None or not before.is_an_action:
        return "'then' must follow a clause that is used as an action"
    if before.repeats > 1:
        return "'then' cannot follow a clause that is repeated"
    if Aim.VICTIM in _named_in(clause) and (before.target.aim in CELL_VERBS or not before.target.is_one):
        return "'victim' and 'carry' need the clause before to be aimed at one warrior"
    return None


def _misfit_of_repeats(clause: Clause) -> str | None:
    if clause.repeats > 1 and not clause.is_an_action:
        return "only an action can be repeated. Write the step again, or write 'nearest 2 enemies'"
    if clause.revives_the_fallen and (clause.repeats > 1 or clause.timing == Timing.FOLLOW_UP):
        return "a revival cannot be repeated, or follow 'then'. For several, write 'nearest 2 fallen friends'"
    if any(each.is_about_step for each in (clause.condition, clause.steps[0].condition) if each):
        return "'that' is the step before, and there is none here"
    return None


def misfit_of_clause(clause: Clause) -> str | None:
    named = _named_in(clause)
    for party, timings in _PARTIES.items():
        if party in named and clause.timing not in timings:
            return f"there is no {spelled(party)} here. A trigger such as 'when struck' or 'on hit' has one"
    opening = (clause.target, clause.watched, clause.condition.counted if clause.condition else None)
    if any(Aim.TARGET in (each.aim, each.centre) for each in opening if each):
        return "'target' is whom the clause is aimed at, so only its steps can speak of it"
    if Aim.TARGET in named and clause.target == SELF:
        return "this clause is aimed at no target. Name one, or write 'self', 'attacker' or 'victim'"
    if not clause.target.is_one and any(selector.centre == Aim.TARGET for selector in clause.selectors()):
        return "a distance can be measured from the target only if there is just one"
    if clause.watched.aim not in (Aim.SELF, *GROUPS) or clause.watched.centre != Aim.SELF:
        return "a trigger can watch only friends, enemies or others, as seen from this warrior"
    if clause.timing == Timing.ALWAYS and (clause.uses or clause.pause or clause.tokens):
        return "'always' holds all the time, so it has no limit on its uses"
    if clause.timing == Timing.ALWAYS and any(each.pips for each in clause.conditions()):
        return "'always' holds all the time, so no die is rolled for it. Use a trigger, such as 'each turn'"
    return _misfit_of_repeats(clause)


def misfit_of_step(clause: Clause, index: int, is_aimed: bool) -> str | None:
    """`is_aimed` is False if the text names no target, so that the user was taken."""
    step = clause.steps[index]
    subject = step.subject or clause.target
    if clause.timing == Timing.ALWAYS:
        return _misfit_of_passive(step, subject)
    if step.against:
        return "'against' such a warrior goes only with 'always'"
    earlier = [each.verb for each in clause.steps[:index] if not each.subject]
    if not step.subject and (Verb.SUMMON in earlier or Verb.REVIVE in earlier):
        subject = Selector(Aim.FRIEND, subject.pick, subject.most)
    if misfit := _misfit_of_kind(clause, step, subject):
        return misfit
    if not (is_aimed or step.subject) and subject == SELF and _is_harmful(step):
        return "say whom this step is for, such as 'self', 'attacker', 'victim' or 'enemy within 1'"
    if step.verb in (Verb.SWAP, Verb.JUMP, Verb.CARRY) and (subject == SELF or not subject.is_one):
        return f"'{spelled(step.verb)}' needs one {'other warrior' if step.verb == Verb.SWAP else 'cell'} as its target"
    if step.verb in _BETWEEN_TWO and subject == SELF:
        return f"'{spelled(step.verb)}' needs another warrior as its target"
    if step.verb in (Verb.ATTACK, Verb.CONTROL) and subject.aim == Aim.FRIEND:
        return f"'{spelled(step.verb)}' needs an enemy as its target"
    if step.blockable and subject.aim in (Aim.SELF, Aim.FRIEND):
        return "only a wound aimed at enemies or others can be blockable"
    if step.verb == Verb.GAIN and subject != SELF:
        return "'gain' always gives the actions to this warrior's side, so it takes no target of its own"
    if step.verb == Verb.SUMMON and step.amount > 1 and subject.most != step.amount:
        return "one warrior is summoned to each cell. For several, write 'nearest 2 empty cells: summon CARD'"
    is_dead = clause.timing == Timing.DEATH and _is_the_victim(clause, subject)
    is_revived = any(each.verb == Verb.REVIVE for each in clause.steps[: index + 1])
    if is_dead and not is_revived and step.verb not in (Verb.GAIN, Verb.LOSE):
        return "that warrior is dead by then. Aim the step at another, or begin with 'revive'"
    return None


def _is_the_victim(clause: Clause, subject: Selector) -> bool:
    return subject.aim == Aim.VICTIM or (subject == clause.watched == SELF and clause.role == Aim.VICTIM)


def _is_harmful(step: Step) -> bool:
    is_a_loss = step.verb == Verb.BOOST and (step.stat in AFFLICTIONS or min(step.amount, step.dice) < 0)
    return (is_a_loss and step.stat != Stat.TOKENS) or step.verb in _HARMFUL_VERBS


def _misfit_of_kind(clause: Clause, step: Step, subject: Selector) -> str | None:
    """Some steps need a cell or one of the dead, and those take no other step."""
    if subject.aim in CELL_VERBS:
        if step.verb not in CELL_VERBS[subject.aim]:
            verbs = " or ".join(f"'{spelled(verb)}'" for verb in CELL_VERBS[subject.aim])
            return f"this target is no face-up warrior, so its step must be {verbs}. Other steps can begin with 'self'"
        if step.condition and step.condition.counted and step.condition.counted.aim == Aim.SUBJECT:
            return "this target is no face-up warrior, so say whom the condition is about, as in 'if self wounded'"
        return None
    for aim, own_verbs in CELL_VERBS.items():
        if step.verb in own_verbs:
            return f"'{spelled(step.verb)}' needs the target '{spelled(aim)}'"
    if subject.aim == Aim.FALLEN_FRIEND:
        return None if step.verb == Verb.REVIVE else "with this target, the first step must be 'revive'"
    if step.verb == Verb.REVIVE and not (clause.timing == Timing.DEATH and _is_the_victim(clause, subject)):
        return "'revive' needs the target 'fallen friend', or the warrior whose death set the clause off"
    return None


def _misfit_of_passive(step: Step, subject: Selector) -> str | None:
    if step.verb != Verb.BOOST or step.stat in (Stat.SHIELD, Stat.DODGE, Stat.TOKENS):
        return "this step is done at one moment, so 'always' cannot hold it. Use a trigger, such as 'each turn'"
    if subject != SELF and (subject.aim not in GROUPS or subject.pick != Pick.ALL):
        return "'always' applies to this warrior, or to all of a group, as in 'all friends within 1'"
    if step.dice:
        return "'always' holds all the time, so no die is rolled for it. Use a trigger, such as 'each turn'"
    if step.condition and step.condition.is_about_step:
        return "'always' holds all the time, so none of its steps works or fails"
    if step.rounds != 1 or step.until or (step.lasting and step.stat not in (Stat.POISON, Stat.REGENERATION)):
        return "'always' holds for as long as this warrior is face up, so it takes no duration"
    if step.against and step.stat not in _IN_A_BLOW:
        return f"'against' goes only with {', '.join(stat.name.lower() for stat in _IN_A_BLOW)}"
    return None
