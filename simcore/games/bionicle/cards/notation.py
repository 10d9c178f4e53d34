"""Compiles a card's effect from the notation of docs/bionicle-effects.md."""

from functools import lru_cache
from typing import Any

from lark import Token, Tree

from simcore.cards.notation import Notation, error_at, number
from simcore.games.bionicle.records.board import FARTHEST
from simcore.games.bionicle.records.tables import MOST_STEPS, Aim, Effect, Stat, Step, TargetState, Verb

LARGEST_VALUE = 999

_NOTATION = Notation(r"""
start: _clause (";" _clause)*
_clause: always | use
!always: "always" ":" change ("," change)*
use: aim [_within] ":" step ("," step)*
_within: "within" NUMBER
!aim: "self" | "friend" | "enemy" | "other" | "empty" "cell" | "fallen" "friend" | "hidden" "enemy"
    | "all" ("friends" | "enemies" | "others" | "hidden" "enemies")
!step: ["self"] (change ["lasting"] | "wound" NUMBER ["blockable"] | ("heal" | "revive") NUMBER
    | "close" | "lock" | "open" | "swap" | "jump" | "look")
!change: ("strike" | "move" | "armour" | "armor" | "block") SIGNED
""")

_AIMS = {
    "self": Aim.SELF,
    "friend": Aim.FRIEND,
    "enemy": Aim.ENEMY,
    "other": Aim.OTHER,
    "empty cell": Aim.EMPTY_CELL,
    "fallen friend": Aim.FALLEN_FRIEND,
    "hidden enemy": Aim.HIDDEN_ENEMY,
    "all friends": Aim.FRIEND,
    "all enemies": Aim.ENEMY,
    "all others": Aim.OTHER,
    "all hidden enemies": Aim.HIDDEN_ENEMY,
}
_FIXED_DISTANCES = {Aim.SELF: 0, Aim.FALLEN_FRIEND: 1}
_OWN_VERBS = {Aim.EMPTY_CELL: Verb.JUMP, Aim.HIDDEN_ENEMY: Verb.LOOK, Aim.FALLEN_FRIEND: Verb.REVIVE}
_SUITS = {
    Verb.HEAL: TargetState.WOUNDED,
    Verb.CLOSE: TargetState.OPEN,
    Verb.OPEN: TargetState.CLOSED,
    Verb.LOCK: TargetState.UNLOCKED,
}
_ANYONE = 1 << TargetState.OPEN | 1 << TargetState.CLOSED


@lru_cache(maxsize=4096)
def compile_effect(text: str | None) -> Effect:
    """The result is shared: copy it before changing it."""
    effect = Effect.new()
    clauses: list[Any] = _NOTATION.parse(text).children if text else []
    for clause in clauses:
        if clause.data == "always":
            _compile_always(text or "", clause, effect)
        else:
            _compile_use(text or "", clause, effect)
    return effect


def _words(tree: Tree[Token]) -> list[Token]:
    return list(tree.scan_values(lambda value: value is not None))


def _change(text: str, stat: Token, amount: Token) -> tuple[Stat, int]:
    return Stat[stat.upper().replace("ARMOR", "ARMOUR")], number(text, amount, -LARGEST_VALUE, LARGEST_VALUE)


def _compile_always(text: str, clause: Tree[Token], effect: Effect) -> None:
    for change in clause.find_data("change"):
        word, amount = _words(change)
        stat, value = _change(text, word, amount)
        if effect.always[stat]:
            raise error_at(text, word, f"'always' changes {word} twice")
        effect.always[stat] = value


def _compile_use(text: str, clause: Any, effect: Effect) -> None:
    aim_words = _words(clause.children[0])
    distance = next((child for child in clause.children if isinstance(child, Token)), None)
    steps = [_words(child) for child in clause.children[1:] if isinstance(child, Tree)]
    if effect.aim != Aim.NOTHING:
        raise error_at(text, aim_words[0], "a card has at most one effect to use, besides 'always'")
    if len(steps) > MOST_STEPS:
        raise error_at(text, steps[MOST_STEPS][0], f"an effect has at most {MOST_STEPS} steps")

    aim = effect.aim = _AIMS[" ".join(aim_words)]
    effect.area, effect.step_count = aim_words[0] == "all", len(steps)
    effect.distance = _FIXED_DISTANCES.get(aim, FARTHEST)
    if distance is not None:
        if aim in _FIXED_DISTANCES:
            raise error_at(text, distance, f"'{' '.join(aim_words)}' takes no distance")
        effect.distance = min(number(text, distance, 1, LARGEST_VALUE), FARTHEST)
    for index, words in enumerate(steps):
        _compile_step(text, words, effect.steps[index])
        effect.steps[index].on_self &= aim != Aim.SELF
        if misfit := _misfit(effect, index):
            raise error_at(text, words[0], misfit)
    on_targets = [step for step in map(effect.steps.__getitem__, range(len(steps))) if not step.on_self]
    for step in on_targets:
        effect.target_states |= 1 << _SUITS[Verb(step.verb)] if step.verb in _SUITS else _ANYONE
    effect.target_states = effect.target_states or _ANYONE


def _compile_step(text: str, words: list[Token], step: Step) -> None:
    step.on_self = words[0] == "self"
    verb, *rest = words[1:] if step.on_self else words
    step.blockable, step.lasting = "blockable" in rest, "lasting" in rest
    if verb.upper() not in Verb.__members__:
        step.verb = Verb.BOOST
        step.stat, step.amount = _change(text, verb, rest[0])
    else:
        step.verb = Verb[verb.upper()]
        step.amount = number(text, rest[0], 1, LARGEST_VALUE) if rest else 0


def _misfit(effect: Effect, index: int) -> str | None:
    """Why a step cannot stand where it does, if it cannot."""
    aim, step = Aim(effect.aim), effect.steps[index]
    own_verb = _OWN_VERBS.get(aim)
    if own_verb is not None and index == 0:
        fits = step.verb == own_verb and not step.on_self
        return None if fits else f"with this target, the first step must be '{own_verb.name.lower()}'"
    for other_aim, verb in _OWN_VERBS.items():
        if step.verb == verb:
            target = other_aim.name.lower().replace("_", " ")
            return f"'{verb.name.lower()}' must be the first step after '{target}'"
    if aim in (Aim.EMPTY_CELL, Aim.HIDDEN_ENEMY) and not step.on_self:
        return "this target is no face-up warrior, so further steps must begin with 'self'"
    if step.verb == Verb.SWAP and (effect.area or step.on_self or aim == Aim.SELF):
        return "'swap' needs one other warrior as its target"
    if step.blockable and (step.on_self or aim not in (Aim.ENEMY, Aim.OTHER)):
        return "only a wound aimed at enemies or others can be blockable"
    return None
