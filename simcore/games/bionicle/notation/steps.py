"""Reads one step: what it does, by how much, and for how long."""

from dataclasses import replace
from typing import Any

from lark import Token

from simcore.cards.notation import number
from simcore.games.bionicle.notation.parsed import Condition, Selector, Step
from simcore.games.bionicle.notation.phrases import PhraseReader, first_token, part, parts, words_of
from simcore.games.bionicle.records.board import CELLS
from simcore.games.bionicle.records.clauses import LARGEST_VALUE, Aim, Stat, Timing, Verb

_MOST_DICE, _MOST_FACES, _MOST_ROUNDS, _LARGEST_FACTOR = 9, 100, 99, 9
_LASTING_DEEDS = {"poison": Stat.POISON, "shield": Stat.SHIELD, "dodge": Stat.DODGE}
_ENDINGS = {"strikes": Timing.STRIKE, "moves": Timing.MOVE, "wounded": Timing.WOUND, "healed": Timing.HEAL}
_ARMOURS = {"strikes": Stat.STRIKE_ARMOUR, "effects": Stat.EFFECT_ARMOUR}
EACH_TURN = {Verb.WOUND: Stat.POISON, Verb.HEAL: Stat.REGENERATION}


def is_change_of_life(tree: Any) -> bool:
    return bool(part(tree, "change")) and first_token(part(tree, "change")) == "life"


class StepReader(PhraseReader):
    def step(self, tree: Any) -> Step:
        if deed := part(tree, "deed"):
            step = self._deed(deed)
        elif change := part(tree, "change"):
            step = self._change(words_of(change))
        else:
            step = Step(Verb.BOOST, Stat["_".join(words_of(part(tree, "trait"))).upper()], amount=1)
        given: set[str] = set()
        # 'each turn' makes another kind of step, so it is read before the words that say how long that lasts.
        for modifier in sorted(parts(tree, "modifier"), key=lambda each: first_token(each) != "each"):
            step, kind = self._modified(step, modifier)
            if kind in given:
                raise self.error(modifier, f"the step already has its {kind}")
            given.add(kind)
        if "limit" in given and not (step.for_each or step.per_token or step.dice or step.stat == Stat.TOKENS):
            raise self.error(tree, "'up to' limits tokens, or an amount that is counted with 'for each' or rolled")
        if step.until and "duration" not in given:
            step = replace(step, lasting=True)
        conditions = parts(tree, "condition")
        if len(conditions) > 1:
            raise self.error(conditions[1], "a step has at most one condition. The clause can begin with another")
        return replace(step, condition=self.condition(conditions[0], Aim.SUBJECT)) if conditions else step

    def _deed(self, tree: Any) -> Step:
        word, *rest = words_of(tree)
        if word == "summon":
            copies = self.number(rest[0], word, 1, CELLS) if rest else 1
            return Step(Verb.SUMMON, amount=copies, summoned=self.names(part(tree, "names")))
        if rest[-1:] in (["token"], ["tokens"]):
            return self._tokens(word, part(tree, "amount"))
        if word in _LASTING_DEEDS:
            step = Step(Verb.BOOST, _LASTING_DEEDS[word], lasting=True)
        else:
            step = Step(Verb[(word if word in ("gain", "lose") else "_".join([word, *rest])).upper()])
        if amount := part(tree, "amount"):
            return self._with_amount(step, word, words_of(amount))
        return replace(step, amount=int(word in ("push", "pull", "advance", "retreat", "dodge")))

    def _tokens(self, word: Token, amount: Any) -> Step:
        step = Step(Verb.BOOST, Stat.TOKENS, LARGEST_VALUE, lasting=True)
        if amount:
            step = self._with_amount(step, "tokens", words_of(amount))
        return step if word == "gain" else replace(step, amount=-step.amount, dice=-step.dice)

    def _with_amount(self, step: Step, meaning: str, words: list[Token]) -> Step:
        if words == ["full"]:
            if step.verb not in (Verb.HEAL, Verb.REVIVE):
                raise self.error(words[0], "only 'heal' and 'revive' can be 'full'")
            return replace(step, amount=LARGEST_VALUE)
        if "d" not in words:
            return replace(step, amount=self.number(words[0], meaning, 1, LARGEST_VALUE))
        dice = self.number(words.pop(0), "dice", 1, _MOST_DICE) if words[0] != "d" else 1
        _, faces, *added = words
        amount = self.number(added[0], meaning, -LARGEST_VALUE, LARGEST_VALUE) if added else 0
        return replace(step, amount=amount, dice=dice, faces=number(self.text, faces, 2, _MOST_FACES))

    def _change(self, words: list[Token]) -> Step:
        word, sign, *rest = words
        step = Step(Verb.BOOST, Stat.STRIKE if word == "life" else Stat[word.upper().replace("ARMOR", "ARMOUR")])
        if sign == "x":
            if word not in ("strike", "move"):
                raise self.error(sign, "only strike and move are printed on a card, so only they can be multiplied")
            return replace(step, amount=self.number(rest[0], sign, 1, _LARGEST_FACTOR) - 1, of_printed=True)
        if not rest:
            return replace(step, amount=self.number(sign, word, -LARGEST_VALUE, LARGEST_VALUE))
        dice = int(f"{sign}1") if sign in ("+", "-") else self.number(sign, "dice", -_MOST_DICE, _MOST_DICE)
        return replace(step, dice=dice, faces=number(self.text, rest[1], 2, _MOST_FACES))

    def _modified(self, step: Step, tree: Any) -> tuple[Step, str]:
        """With the kind of thing that the words have settled."""
        word, *rest = words_of(tree)

        def need(holds: bool, cause: str) -> None:
            if not holds:
                raise self.error(word, cause)

        if word in ("blockable", "piercing"):
            need(step.verb == Verb.WOUND, f"only a wound that is dealt at once can be {word}")
            return replace(step, blockable=True) if word == "blockable" else replace(step, piercing=True), f"'{word}'"
        if word == "each":
            need(step.verb in EACH_TURN, "only 'wound' and 'heal' can go on each turn. Or begin with 'each turn:'")
            return replace(step, verb=Verb.BOOST, stat=EACH_TURN[step.verb], lasting=True), "'each turn'"
        if word == "next":
            need(step.verb in (Verb.GAIN, Verb.LOSE), "only actions can be gained or lost next turn")
            return replace(step, next_turn=True), "'next turn'"
        if word == "against" and rest and rest[0] in _ARMOURS:
            need(step.stat == Stat.ARMOUR, f"only armour can be against {rest[0]}. For all of them, write 'armour +99'")
            return replace(step, stat=_ARMOURS[rest[0]]), "'against'"
        if word == "against":
            other = self.narrowed(Selector(Aim.SUBJECT), tree.children[-1])
            return replace(step, against=Condition(other, negated=rest == ["not"])), "'against'"
        if word == "up":
            return replace(step, largest=self.number(rest[1], "up to", 1, LARGEST_VALUE)), "limit"
        if rest[:1] == ["each"]:
            has_amount = bool(step.amount or step.dice) and step.verb != Verb.SUMMON and step.stat < Stat.FROZEN
            need(has_amount, "'for each' multiplies an amount, and this step has none")
            group = part(tree, "group")
            return replace(step, for_each=group and self.counted(group), per_token=not group), "'for each'"
        need(step.verb in (Verb.BOOST, Verb.LOCK), "this step is done at once, so it cannot last")
        need(step.stat not in (Stat.SHIELD, Stat.DODGE, Stat.TOKENS), "this lasts until it is used up")
        if word == "until":
            return replace(step, until=_ENDINGS[rest[-1]]), "'until'"
        if word == "lasting":
            return replace(step, lasting=True), "duration"
        return replace(step, lasting=False, rounds=self.number(rest[0], "turns", 1, _MOST_ROUNDS)), "duration"
