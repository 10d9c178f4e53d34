"""Reads the phrases that many parts of a clause share: numbers, targets and conditions."""

from dataclasses import replace
from typing import Any

from lark import Token, Tree

from simcore.cards.notation import digits_of, error_at, number
from simcore.contract.cards import EffectNumber
from simcore.errors import InputError
from simcore.games.bionicle.notation.parsed import ANY_LIFE, GROUPS, ZONES, Condition, Selector
from simcore.games.bionicle.records.board import CELLS, FARTHEST, Shape
from simcore.games.bionicle.records.clauses import LARGEST_VALUE, Aim, Pick, Quality
from simcore.games.bionicle.records.state import DIE_FACES

_AIMS = {
    **dict.fromkeys(("friend", "friends", "ally", "allies"), Aim.FRIEND),
    **dict.fromkeys(("enemy", "enemies"), Aim.ENEMY),
    **dict.fromkeys(("other", "others"), Aim.OTHER),
    **dict.fromkeys(("attacker", "mover"), Aim.ATTACKER),
    "empty": Aim.EMPTY_CELL,
    "hidden": Aim.HIDDEN_ENEMY,
    "fallen": Aim.FALLEN_FRIEND,
    "self": Aim.SELF,
    "target": Aim.TARGET,
    "victim": Aim.VICTIM,
}
_PLURALS = ("friends", "allies", "enemies", "others", "cells")


def parts(tree: Any, kind: str) -> list[Any]:
    return [child for child in tree.children if isinstance(child, Tree) and child.data == kind]


def part(tree: Any, kind: str) -> Any:
    return next(iter(parts(tree, kind)), None)


def words_of(tree: Any) -> list[Token]:
    """Its own, without those of its parts."""
    return [child for child in tree.children if isinstance(child, Token)]


def first_token(where: Any) -> Token:
    return where if isinstance(where, Token) else first_token(where.children[0])


class PhraseReader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.numbers: list[EffectNumber] = []

    def error(self, where: Any, cause: str) -> InputError:
        return error_at(self.text, first_token(where), cause)

    def number(self, token: Token, meaning: str, low: int, high: int) -> int:
        """One that a patch may change."""
        value = number(self.text, token, low, high)
        self.numbers.append(EffectNumber(meaning, abs(value), digits_of(token), high))
        return value

    def names(self, tree: Any) -> tuple[str, ...]:
        spans = ((words_of(name)[0].start_pos, words_of(name)[-1].end_pos) for name in tree.children)
        return tuple(self.text[start:end].strip('"“”„«» ') for start, end in spans)

    def target(self, tree: Any) -> Selector:
        if tree.data == "reference":
            return Selector(_AIMS[first_token(tree)])
        selector, pick = self._group(tree), part(tree, "pick")
        if pick is None:
            is_plural = any(word in _PLURALS for word in words_of(part(tree, "noun")))
            return replace(selector, pick=Pick.ALL if is_plural else Pick.CHOSEN)
        how, *most = words_of(pick)
        if how == "up":
            return replace(selector, most=self.number(most[1], "targets", 1, CELLS))
        if how in ("weakest", "strongest") and selector.aim not in GROUPS:
            raise self.error(how, f"only a face-up warrior can be the {how}")
        return replace(selector, pick=Pick[how.upper()], most=self.number(most[0], how, 1, CELLS) if most else 1)

    def counted(self, tree: Any) -> Selector:
        """A group that is counted or watched, so that none is picked from it."""
        if pick := part(tree, "pick"):
            raise self.error(pick, f"'{first_token(pick)}' has no meaning here, since nobody is picked. Leave it out")
        selector = replace(self._group(tree), pick=Pick.ALL)
        if selector.aim == Aim.FALLEN_FRIEND and (place := part(tree, "place") or part(tree, "zone")):
            raise self.error(place, "the fallen lie in the graveyard, so they have no place")
        return selector

    def _group(self, tree: Any) -> Selector:
        noun = words_of(part(tree, "noun"))
        selector = Selector(_AIMS[noun[0]], with_self=noun[-1] == "self")
        for each in tree.children:
            if each.data not in ("pick", "noun"):
                selector = self.narrowed(selector, each)
        if selector.aim not in GROUPS and (selector.qualities or selector.tokens or selector.life != ANY_LIFE):
            raise self.error(tree, "only a face-up warrior can be told by its state or its life")
        if selector.aim in (Aim.EMPTY_CELL, Aim.HIDDEN_ENEMY) and selector.names:
            raise self.error(part(tree, "names"), "an empty cell or a face-down enemy cannot be told by a name")
        if Quality.DEAD in selector.qualities:
            raise self.error(tree, "write 'fallen friend' for a dead one")
        is_placed = part(tree, "place") or part(tree, "zone") or selector.distance < FARTHEST
        return replace(selector, distance=1) if selector.aim == Aim.FALLEN_FRIEND and not is_placed else selector

    def narrowed(self, selector: Selector, tree: Any) -> Selector:
        """With one more word of its state, its name, its life or its place."""
        words, field = words_of(tree), str(tree.data)
        value: Any
        if field == "state" and words != ["adjacent"]:
            return replace(selector, qualities=selector.qualities | {Quality[words[0].upper()]})
        if field == "names":
            value = self.names(tree)
        elif field == "centre":
            value = _AIMS[words[-1]]
        elif field == "life":
            life = self.number(words[1], "life", 1, LARGEST_VALUE)
            value = (ANY_LIFE[0], life) if words[-1] == "less" else (life, ANY_LIFE[1])
        elif field == "tokens":
            value = self.number(words[0], "tokens", 1, LARGEST_VALUE)
        elif field == "zone":
            field, value = "rows", frozenset(row for each in tree.children for row in ZONES[" ".join(words_of(each))])
        elif words[-1] == "sight":
            field, value = "in_sight", True
        elif words[0] in ("adjacent", "within"):
            distance = self.number(words[1], "within", 1, LARGEST_VALUE) if words[1:] else 1
            field, value = "distance", min(distance, FARTHEST)
        else:
            field, value = "shape", Shape[words[-1].upper()]
        if getattr(selector, field) != getattr(Selector(selector.aim), field):
            raise self.error(tree, "the target has already been narrowed in that way")
        return replace(selector, **{field: value})

    def condition(self, tree: Any, about: Aim) -> Condition:
        """`about` is whom it speaks of if it names nobody."""
        (test,) = tree.children
        words = words_of(test)
        if test.data == "roll":
            return Condition(pips=self._pips(words[1], words[2:]))
        if test.data == "outcome":
            return Condition(negated=words[1] == "fails", is_about_step=True)
        if test.data == "count":
            least = self.number(words[0], "if", 1, CELLS) if words and words != ["no"] else 1
            return Condition(self.counted(part(test, "group")), least, negated=words == ["no"])
        reference = part(test, "reference")
        selector = Selector(_AIMS[first_token(reference)] if reference else about)
        return Condition(self.narrowed(selector, test.children[-1]), negated="not" in words)

    def _pips(self, first: Token, rest: list[Token]) -> tuple[int, ...]:
        if rest == ["+"]:
            return tuple(range(self.number(first, "roll", 1, DIE_FACES), DIE_FACES + 1))
        low = number(self.text, first, 1, DIE_FACES)
        high = -int(rest[0].replace(" ", "")) if rest else low
        if not low <= high <= DIE_FACES:
            raise self.error(first, "write a roll of one die as 'roll 6', 'roll 4+' or 'roll 1-3'")
        return tuple(range(low, high + 1))
