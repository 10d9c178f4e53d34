"""Reads an effect's text into its clauses."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from lark import Token

from simcore.errors import succeeds
from simcore.games.bionicle.notation.grammar import NOTATION
from simcore.games.bionicle.notation.meaning import misfit_of_clause, misfit_of_follow_up, misfit_of_step
from simcore.games.bionicle.notation.parsed import GROUPS, SELF, Clause, Effect, Selector, Step
from simcore.games.bionicle.notation.phrases import first_token, part, parts, words_of
from simcore.games.bionicle.notation.steps import EACH_TURN, StepReader, is_change_of_life
from simcore.games.bionicle.records.clauses import (
    BASIC_STATS,
    LARGEST_VALUE,
    MOST_CLAUSES,
    MOST_STEPS,
    Aim,
    Pick,
    Timing,
    Verb,
)

_MOST_POINTS = _MOST_REPEATS = _LONGEST_PAUSE = 99
_TRIGGERS = {
    (Timing.ALWAYS, Aim.ATTACKER): ("always",),
    (Timing.TURN_START, Aim.ATTACKER): ("each turn",),
    (Timing.TURN_END, Aim.ATTACKER): ("end of turn",),
    (Timing.STRIKE, Aim.ATTACKER): ("on strike", "when strikes"),
    (Timing.STRIKE, Aim.VICTIM): ("when attacked", "when is attacked"),
    (Timing.HIT, Aim.ATTACKER): ("on hit", "when hits"),
    (Timing.HIT, Aim.VICTIM): ("when struck", "when is struck"),
    (Timing.BLOCK, Aim.VICTIM): ("on block", "when blocks"),
    (Timing.WOUND, Aim.ATTACKER): ("on wound", "when wounds"),
    (Timing.WOUND, Aim.VICTIM): ("when wounded", "when is wounded"),
    (Timing.HEAL, Aim.VICTIM): ("when healed", "when is healed"),
    (Timing.DEATH, Aim.ATTACKER): ("on kill", "when kills"),
    (Timing.DEATH, Aim.VICTIM): ("on death", "when dies"),
    (Timing.MOVE, Aim.ATTACKER): ("on move", "when moves"),
    (Timing.REVIVAL, Aim.VICTIM): ("on revival", "when is revived"),
    (Timing.REVEAL, Aim.ATTACKER): ("on reveal",),
}
_TIMINGS = {words: timing for timing, spellings in _TRIGGERS.items() for words in spellings}


@lru_cache(maxsize=4096)
def read_effect(text: str | None) -> Effect:
    """The names in it are not looked up here, since the same text may stand in different tables."""
    return _EffectReader(text).effect() if text else Effect()


def is_an_effect(text: str) -> bool:
    return NOTATION.fits(text) and succeeds(read_effect, text)


class _EffectReader(StepReader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._always: dict[int, int] = {}
        self._life = 0

    def effect(self) -> Effect:
        clauses: list[Clause] = []
        clause = None
        for tree in NOTATION.parse(self.text).children:
            before, clause = clause, self._clause(tree)
            if clause.timing == Timing.FOLLOW_UP:
                if misfit := misfit_of_follow_up(before, clause):
                    raise self.error(tree, misfit)
                clauses[-1] = replace(clauses[-1], leads_on=True)
            clauses += [clause] if clause.steps else []
            if len(clauses) > MOST_CLAUSES:
                raise self.error(tree, f"a card has at most {MOST_CLAUSES} clauses")
        always = tuple(self._always.get(stat, 0) for stat in range(BASIC_STATS))
        return Effect(tuple(clauses), always, self._life, tuple(sorted(self.numbers, key=lambda each: each.span)))

    def _clause(self, tree: Any) -> Clause:
        clause, trees = self._headed(tree), parts(tree, "step")
        if len(trees) > MOST_STEPS:
            raise self.error(trees[MOST_STEPS], f"a clause has at most {MOST_STEPS} steps")
        opening = part(trees[0], "heading")
        aimed_at = opening.children[0] if opening else _subject_of(trees[0])
        is_aimed, steps, heading = aimed_at is not None, list[Step](), None
        target = self.target(aimed_at) if is_aimed else SELF
        for step in trees:
            if steps and (later := part(step, "heading")):
                heading = self.target(later.children[0])
            own = _subject_of(step)
            steps.append(replace(self.step(step), subject=self.target(own) if own and own is not aimed_at else heading))
        if target.pick == Pick.CHOSEN and target.most > 1 and clause.is_an_action:
            if clause.repeats > 1:
                raise self.error(aimed_at, "the clause is already repeated")
            clause, target = replace(clause, repeats=target.most, distinct=True), replace(target, most=1)
        clause = _settled(replace(clause, target=target, steps=tuple(steps)), is_aimed)
        if not is_aimed and tree.children[0] is trees[0]:
            raise self.error(tree, "begin with a target or a trigger, such as 'self:', 'enemy within 1:' or 'always:'")
        if misfit := misfit_of_clause(clause):
            raise self.error(tree, misfit)
        for index, step in enumerate(trees):
            if misfit := misfit_of_step(clause, index, is_aimed):
                raise self.error(part(step, "reference") or _deed_of(step), misfit)
        kept = (step for step, each in zip(clause.steps, trees, strict=True) if not self._is_fixed(clause, step, each))
        return replace(clause, steps=tuple(kept))

    def _is_fixed(self, clause: Clause, step: Step, tree: Any) -> bool:
        """Takes note of a change that holds in every position."""
        is_own = (step.subject or clause.target) == SELF and clause.timing == Timing.ALWAYS and not clause.condition
        word = first_token(_deed_of(tree))
        if is_change_of_life(tree):
            if not (is_own and step.is_plain) or self._life:
                raise self.error(word, "life can be changed only once and for good, as in 'always: life +2'")
            self._life = step.amount
        elif is_own and step.is_plain:
            if self._always.get(step.stat):
                raise self.error(word, f"'always' changes {word} twice")
            self._always[step.stat] = step.amount
        return is_own and step.is_plain

    def _headed(self, tree: Any) -> Clause:
        clause = Clause(SELF, ())
        for kind in ("trigger", "cost", "price", "repeats", "condition"):
            if len(found := parts(tree, kind)) > 1:
                raise self.error(found[1], f"a clause begins with at most one {kind}")
        if trigger := part(tree, "trigger"):
            timing, role = _TIMINGS[" ".join(words_of(trigger))]
            group = part(trigger, "group")
            clause = replace(clause, timing=timing, role=role, watched=self.counted(group) if group else SELF)
        if part(tree, "then"):
            if heading := next(
                filter(None, (part(tree, kind) for kind in ("trigger", "limit", "cost", "price"))), None
            ):
                raise self.error(heading, "'then' follows from the clause before it. Put this on that clause")
            clause = replace(clause, timing=Timing.FOLLOW_UP)
        if price := part(tree, "price"):
            clause = replace(clause, tokens=self.number(words_of(price)[1], "price", 1, LARGEST_VALUE))
        if repeats := part(tree, "repeats"):
            clause = replace(clause, repeats=self.number(words_of(repeats)[0], "repeats", 1, _MOST_REPEATS))
        if cost := part(tree, "cost"):
            if trigger:
                raise self.error(cost, "only a clause that is used as an action has a cost")
            words = words_of(cost)
            clause = replace(clause, cost=0 if words == ["free"] else self.number(words[1], "costs", 1, _MOST_POINTS))
        if condition := part(tree, "condition"):
            clause = replace(clause, condition=self.condition(condition, Aim.SELF))
        for limit in parts(tree, "limit"):
            clause = self._limited(clause, words_of(limit))
        return clause

    def _limited(self, clause: Clause, words: list[Token]) -> Clause:
        is_by_game = words[-1] == "game"
        if clause.uses if is_by_game else clause.pause:
            raise self.error(words[0], "the clause already has such a limit")
        if is_by_game:
            uses = {"once": 1, "twice": 2}.get(words[0]) or self.number(words[0], "times", 1, LARGEST_VALUE)
            return replace(clause, uses=uses)
        pause = 1 if words[0] == "once" else 2 * self.number(words[1], "every", 1, _LONGEST_PAUSE)
        return replace(clause, pause=pause)


def _subject_of(step: Any) -> Any:
    return part(step, "group") or part(step, "reference")


def _deed_of(step: Any) -> Any:
    return part(step, "deed") or part(step, "change") or part(step, "trait")


def _settled(clause: Clause, is_aimed: bool) -> Clause:
    """Fills in what a designer may leave unsaid."""
    target, steps = clause.target, list(clause.steps)
    if target.aim == Aim.TARGET and (clause.role, clause.watched) == (Aim.ATTACKER, SELF):
        target = Selector(Aim.VICTIM)
    for index, step in enumerate(steps):
        has_no_cell = (step.subject or target) == SELF or (index and not step.subject and target.aim != Aim.EMPTY_CELL)
        if step.verb == Verb.SUMMON and has_no_cell:
            room = Selector(Aim.EMPTY_CELL, Pick.NEAREST, step.amount, distance=1)
            target, step = (room, step) if not (index or is_aimed) else (target, replace(step, subject=room))
        if step.verb == Verb.GAIN and not step.subject:
            step = replace(step, subject=SELF)
        if clause.timing == Timing.ALWAYS and step.verb in EACH_TURN and not step.blockable:
            step = replace(step, verb=Verb.BOOST, stat=EACH_TURN[step.verb], lasting=True)
        is_the_target = step.subject == Selector(Aim.TARGET) or (step.subject == target == SELF)
        subject = None if is_the_target else step.subject and _unchosen(step.subject, clause.timing)
        steps[index] = replace(step, subject=subject)
    return replace(
        clause, target=target if clause.is_an_action else _unchosen(target, clause.timing), steps=tuple(steps)
    )


def _unchosen(selector: Selector, timing: Timing) -> Selector:
    """A player chooses only the target of a clause that it uses. Anywhere else, the nearest is taken."""
    is_a_choice = selector.aim in (*GROUPS, Aim.EMPTY_CELL, Aim.HIDDEN_ENEMY, Aim.FALLEN_FRIEND)
    if is_a_choice and selector.pick == Pick.CHOSEN and timing != Timing.ALWAYS:
        return replace(selector, pick=Pick.NEAREST)
    return selector
