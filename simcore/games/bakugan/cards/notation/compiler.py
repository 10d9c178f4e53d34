"""Compiles a card's effect: its clauses, and the steps that steer them."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from lark import Token, Tree

from simcore.cards.notation import error_at
from simcore.games.bakugan.cards.notation.grammar import (
    NOTATION,
    TRAITS,
    branch,
    member,
    own_words,
    phrase,
    position_of,
)
from simcore.games.bakugan.cards.notation.limits import check_program, trait_fault
from simcore.games.bakugan.cards.notation.program import NO_LIMIT, Clause, Instruction, Program
from simcore.games.bakugan.cards.notation.steps import StepCompiler
from simcore.games.bakugan.records.terms import (
    MOST_SELECTIONS,
    STAYING_TYPES,
    CardType,
    Counter,
    Family,
    Op,
    Repeat,
    Trait,
    Trigger,
    Who,
)

_DEEPEST = 8
_ACTORS = {"opponent": Who.OPPONENT, "each player": Who.EACH_PLAYER, "a player": Who.PLAYER}


@lru_cache(maxsize=4096)
def compile_effect(text: str | None, card_type: CardType) -> Program:
    """The result is shared: do not change it."""
    program = Program()
    clauses: list[Any] = NOTATION.parse(text).children if text else []
    for clause in clauses:
        _add_clause(text or "", card_type, clause, program)
    for clause in program.clauses():
        _share_selections(text or "", clause)
    check_program(text or "", card_type, program)
    program.traits |= {Trait.DISCOUNTS for step in program.standing if step.op == Op.DISCOUNT}
    program.traits |= {Trait.WINS for step in program.standing if step.op == Op.WIN}
    program.traits |= {Trait.READS_DISCARDS for step in program if step.counter == Counter.DISCARDED_FLIPS}
    return program


def _add_clause(text: str, card_type: CardType, tree: Tree[Token], program: Program) -> None:
    if trait := branch(tree, "trait"):
        if fault := trait_fault(TRAITS[phrase(trait)], card_type):
            raise error_at(text, position_of(trait), fault)
        program.traits.add(TRAITS[phrase(trait)])
        return
    head = branch(tree, "head")
    event = head and branch(head, "event")
    if event and phrase(event) != "resolve":
        writer = _ClauseWriter(text, card_type, [], on_playing=False)
        trigger = writer.trigger(event, branch(head, "conditions"), branch(tree, "steps"))
        if program.triggers.setdefault(trigger, writer.clause) is not writer.clause:
            raise error_at(text, position_of(head), "a card has one clause for each trigger. Join the two with ','")
        return
    if event and branch(head, "conditions"):
        raise error_at(text, position_of(head), "'on resolve' is no trigger. Put the 'if' after the ':'")
    resolves = bool(event) or (head is None and card_type not in STAYING_TYPES)
    clause = program.resolution if resolves else program.price if head else program.standing
    _ClauseWriter(text, card_type, clause, on_playing=resolves).write(branch(tree, "steps"))


class _ClauseWriter:
    def __init__(self, text: str, card_type: CardType, clause: Clause, on_playing: bool) -> None:
        self.clause, self._text, self._steps = clause, text, StepCompiler(text, card_type)
        self._is_certain = on_playing
        """Whatever is written now is sure to be reached when the card resolves."""
        self._is_acting = False
        self._depth = 0

    def trigger(self, event: Tree[Token], conditions: Any, steps: Tree[Token]) -> Trigger:
        head = self._listen(Op.ON, event)
        underdog = Instruction(Op.TEST, head.position, counter=Counter.UNDERDOG, low=1, high=NO_LIMIT)
        is_underdog = phrase(event) == "underdog"
        if is_underdog:
            self.clause.append(underdog)
        self.clause += map(self._steps.condition, conditions.children if conditions else ())
        head.jump = len(self.clause)
        self._choose([replace(underdog)] if is_underdog else [], steps, None)
        return head.trigger

    def write(self, tree: Any) -> None:
        self._depth += tree.data == "block"
        if self._depth > _DEEPEST:
            raise error_at(self._text, position_of(tree), f"steps can be nested {_DEEPEST} deep at most")
        if tree.data in ("steps", "doing", "block"):
            for child in tree.children:
                self.write(child)
        elif hasattr(self, f"_write_{tree.data}"):
            getattr(self, f"_write_{tree.data}")(tree)
        else:
            for instruction in self._steps.step(tree):
                instruction.required = self._is_certain and instruction.op in (Op.STOP, Op.REROLL)
                self.clause.append(instruction)
        self._depth -= tree.data == "block"

    def _add(self, op: Op, tree: Tree[Token], **fields: Any) -> Instruction:
        self.clause.append(Instruction(op, position_of(tree), **fields))
        return self.clause[-1]

    def _write_uncertain(self, tree: Any) -> None:
        was_certain, self._is_certain = self._is_certain, False
        if tree is not None:
            self.write(tree)
        self._is_certain = was_certain

    def _choose(self, tests: list[Instruction], then: Any, otherwise: Any) -> None:
        self.clause += tests
        self._write_uncertain(then)
        skip = otherwise and self._add(Op.ELSE, otherwise)
        for test in tests:
            test.jump = len(self.clause)
        if skip:
            self._write_uncertain(otherwise)
            skip.jump = len(self.clause)

    def _listen(self, op: Op, event: Tree[Token]) -> Instruction:
        words = "open" if phrase(event) == "underdog" else phrase(event)
        head = self._add(op, event, trigger=member(Trigger, words))
        self._steps.narrow(branch(event, "filter"), head)
        return head

    def _write_branch(self, tree: Any) -> None:
        conditions, then, otherwise = tree.children
        self._choose(list(map(self._steps.condition, conditions.children)), then, otherwise)

    def _write_outcome(self, tree: Any) -> None:
        doing, then, otherwise = tree.children
        self.write(doing)
        if then or otherwise:
            self._choose(
                [Instruction(Op.TEST, position_of(tree), counter=Counter.DONE, low=1, high=1)], then, otherwise
            )

    def _write_may(self, tree: Any) -> None:
        start, may = len(self.clause), self._add(Op.MAY, tree)
        self._write_uncertain(tree.children[0])
        may.jump, first = len(self.clause), self.clause[start + 1]
        picks = first.family in (Family.CORES, Family.CARDS) and first.who != Who.CARD
        if may.jump == start + 2 and picks and (first.optional or (first.amount, first.counter) == (1, Counter.ONE)):
            # B12: declining is one of the picks, not a decision before them.
            self.clause[start:] = [replace(first, optional=True)]

    def _write_modes(self, tree: Any) -> None:
        word, first, _, second = tree.children
        on_playing = self._is_certain and not self._is_acting
        either = self._add(Op.EITHER, tree, mastery=word == "mastery", required=on_playing)
        self.write(first)
        between = self._add(Op.OR, second, required=on_playing)
        either.jump = len(self.clause)
        self.write(second)
        between.jump = len(self.clause)

    def _write_acting(self, tree: Any) -> None:
        if self._is_acting:
            raise error_at(self._text, position_of(tree), "one player's steps cannot hold another's")
        who, self._is_acting = _ACTORS[phrase(tree)], True
        opening, start = self._add(Op.AS, tree, who=who), len(self.clause)
        self.write(tree.children[-1])
        self._add(Op.END_AS, tree, who=who if who == Who.EACH_PLAYER else Who.NOBODY, jump=start)
        opening.jump, self._is_acting = len(self.clause), False

    def _write_later(self, tree: Any) -> None:
        event = branch(tree, "event")
        if self._is_acting or phrase(event) in ("play", "resolve", "discarded", "opening", "underdog"):
            raise error_at(self._text, position_of(event), "this trigger cannot be set for later here")
        head = self._listen(Op.LATER, event)
        head.lasts = member(Repeat, own_words(tree)[0])
        self._write_uncertain(branch(tree, "steps"))
        self._add(Op.END, tree)
        head.jump = len(self.clause)


def _share_selections(text: str, clause: Clause) -> None:
    """Steps that select in the same words share one selection, so that +300 B and +6 D go to one Bakugan."""
    slots: dict[object, int] = {}
    for step in clause:
        if step.selects:
            cards = (step.zone, step.cards) if step.who == Who.CARD else None
            wording = (step.who, step.friendly, step.enemy, step.older, step.other, step.factions, step.non, cards)
            step.slot = slots.setdefault(wording, len(slots))
            if step.slot == MOST_SELECTIONS:
                raise error_at(text, step.position, f"a clause makes at most {MOST_SELECTIONS} different selections")
