"""A compiled effect in English. It reads the instructions that the kernel reads, so it shows what will be played."""

from simcore.games.bakugan.cards.notation.phrases import TRAIT_WORDS, condition_words, event_words, step_words, times
from simcore.games.bakugan.cards.notation.program import Clause, Program
from simcore.games.bakugan.records.terms import BAKUGAN_TYPES, STAYING_TYPES, CardType, Counter, Op, Repeat, Who

_ACTORS = {Who.OPPONENT: "your opponent", Who.EACH_PLAYER: "each player", Who.PLAYER: "a player you select"}
_REPEATS = {
    Repeat.ONCE: "once this turn, {}",
    Repeat.WHENEVER: "for the rest of this turn, {}",
    Repeat.NEXT: "once, in any turn, {}",
}


def describe(program: Program, card_type: CardType) -> str:
    has_bakugan = card_type in BAKUGAN_TYPES
    sentences = []
    if program.price:
        sentences.append(_Reader(program.price, has_bakugan, is_price=True).all())
    if program.resolution:
        resolution = _Reader(program.resolution, has_bakugan).all()
        sentences.append(f"as this resolves, {resolution}" if card_type in STAYING_TYPES else resolution)
    if program.standing:
        sentences.append("continuously, " + _Reader(program.standing, has_bakugan).all())
    for head, *rest in program.triggers.values():
        tests = " and ".join(map(condition_words, rest[: head.jump - 1]))
        body = _Reader([head, *rest], has_bakugan).between(head.jump, len(rest) + 1)
        body = body.replace(f"if {tests},", "if that still holds,", 1) if tests else body
        proviso = f", if at that moment {tests}" if tests else ""
        sentences.append(f"{event_words(head, has_bakugan)}{proviso}: {body}")
    sentences += (words for trait, words in TRAIT_WORDS.items() if trait in program.traits)
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


class _Reader:
    """Follows a clause's jumps back to the sentence that they stand for."""

    def __init__(self, clause: Clause, has_bakugan: bool, is_price: bool = False) -> None:
        self._clause, self._has_bakugan, self._is_price = clause, has_bakugan, is_price

    def all(self) -> str:
        return self.between(0, len(self._clause))

    def between(self, start: int, end: int) -> str:
        return "; ".join(self._parts(start, end))

    def _grouped(self, start: int, end: int) -> str:
        parts = self._parts(start, end)
        return parts[0] if len(parts) == 1 else f"({'; '.join(parts)})"

    def _parts(self, index: int, end: int) -> list[str]:
        parts = []
        while index < end:
            words, index = self._statement(index)
            parts.append(words)
        return parts

    def _statement(self, index: int) -> tuple[str, int]:
        step = self._clause[index]
        if step.op == Op.TEST:
            return self._branch(index)
        if step.op == Op.MAY:
            return f"may {self._grouped(index + 1, step.jump)}", step.jump
        if step.op == Op.EITHER:
            end = self._clause[step.jump - 1].jump
            modes = f"{self._grouped(index + 1, step.jump - 1)}, or {self._grouped(step.jump, end)}"
            return f"{'Battle Mastery, ' if step.mastery else ''}choose one: {modes}", end
        if step.op == Op.AS:
            return f"{_ACTORS[step.who]} does this: ({self.between(index + 1, step.jump - 1)})", step.jump
        if step.op == Op.LATER:
            when = _REPEATS[step.lasts].format(event_words(step, has_bakugan=False))
            return f"{when}: {self._grouped(index + 1, step.jump - 1)}", step.jump
        if step.op == Op.DISCOUNT and self._is_price:
            return f"this costs {step.amount} less{times(step)}", index + 1
        return step_words(step), index + 1

    def _branch(self, index: int) -> tuple[str, int]:
        jump, start = self._clause[index].jump, index
        while start < jump and self._clause[start].op == Op.TEST and self._clause[start].jump == jump:
            start += 1
        tests = " and ".join(map(condition_words, self._clause[index:start]))
        if self._clause[index].counter == Counter.DONE and self._clause[index - 1].op == Op.REROLL:
            tests = "it opens on the Reroll"
        skip = self._clause[jump - 1]
        if skip.op != Op.ELSE:
            return f"if {tests}, {self._grouped(start, jump)}", jump
        otherwise = self._grouped(jump, skip.jump)
        if start == jump - 1 and self._clause[index].counter == Counter.DONE:
            return f"if not, {otherwise}", skip.jump
        return f"if {tests}, {self._grouped(start, jump - 1)}, otherwise {otherwise}", skip.jump
