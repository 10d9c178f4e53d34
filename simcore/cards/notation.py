"""Parsing for the games' effect notations, with errors that point at the place."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from types import MappingProxyType

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from simcore.contract.cards import EffectNumber
from simcore.errors import InputError, did_you_mean, quoted

LONGEST_EFFECT = 1000
DEEPEST_NESTING = 20
_LEVELS_A_STEP = 4
_MOST_CHOICES = 15

_SHARED_GRAMMAR = r"""
NUMBER: /[0-9]+/
SIGNED: /[+-] ?[0-9]+/
%ignore /\s+/
"""
_TOKEN_WORDS = {
    "WORD": "a card's name or a class",
    "QUOTED": "a name in quotes",
    "NUMBER": "a number",
    "SIGNED": "a signed number such as +1",
    "$END": "the end",
}
_NUMBERS = ("NUMBER", "SIGNED")
_MARKS = str.maketrans("‐‑–—−“”„«»", '-----"""""')


class Notation:
    """A lark grammar of lower-case words. Text is read in any case."""

    def __init__(
        self, grammar: str, related: Mapping[str, Sequence[str]] = MappingProxyType({}), commonest: Sequence[str] = ()
    ) -> None:
        """`related` has, for words that the notation lacks, the nearest parts that it has.

        Where very many words could stand, an error names only those that are among the `commonest`.
        """
        self._grammar, self._related, self._commonest = grammar, related, commonest

    @cached_property
    def _parser(self) -> Lark:
        return Lark(self._grammar + _SHARED_GRAMMAR, parser="lalr", lexer="basic", maybe_placeholders=True)

    @cached_property
    def _tree_of(self) -> Callable[[str], Tree[Token]]:
        """A text that `fits` is mostly parsed next."""
        return lru_cache(maxsize=1)(self._parser.parse)

    def fits(self, text: str) -> bool:
        """Whether the grammar allows it. To say why it does not takes far longer."""
        try:
            self._tree_of(_spelled(text))
        except (UnexpectedCharacters, UnexpectedToken):
            return False
        return True

    def parse(self, text: str) -> Tree[Token]:
        spelled = _spelled(text)
        try:
            return _shallow(text, self._tree_of(spelled))
        except (UnexpectedCharacters, UnexpectedToken) as error:
            at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            position = len(spelled) if at_end else error.pos_in_stream or 0
        # A misspelt word may begin like a known one, so the fault is placed at the start of its word.
        while 0 < position < len(spelled) and spelled[position - 1 : position + 1].isalpha():
            position -= 1
        up_to_fault = self._parser.parse_interactive(spelled[:position])
        up_to_fault.exhaust_lexer()
        raise self._unexpected(text, position, up_to_fault.accepts())

    def numbers(self, text: str) -> list[EffectNumber]:
        """Each means what the word before it says."""
        tokens = [each for each in self._parser.lex(_spelled(text)) if each.isalpha() or each.type in _NUMBERS]
        return [
            EffectNumber(word, abs(int(token.replace(" ", ""))), digits_of(token))
            for word, token in pairwise(tokens)
            if token.type in _NUMBERS and word.isalpha()
        ]

    def _unexpected(self, text: str, position: int, accepted: Iterable[str]) -> InputError:
        words = sorted(_TOKEN_WORDS.get(name) or f"'{self._spelling(name)}'" for name in accepted)
        found = text[position:].replace(",", " , ").replace(":", " : ").replace(";", " ; ").split()
        cause = f"found {quoted(found[0])}" if found else "the effect stops"
        cause += f" where {self._choices(words)} should be"
        if not (found and found[0].isalpha()):
            return error_at(text, position, cause)
        word, keywords = found[0].lower(), [word.strip("'") for word in words if word.strip("'").isalpha()]
        is_known = any(each.pattern.value == word for each in self._parser.terminals)
        if word in self._related:
            nearest = ", ".join(map(quoted, self._related[word]))
            cause = f"{quoted(found[0])} is not supported{' here' if is_known else ''}. The nearest parts are {nearest}"
        elif not is_known and len(keywords) > 1 and (question := did_you_mean(word, keywords)):
            cause = f"{quoted(found[0])} is not supported.{question}"
        elif not is_known:
            cause = f"{quoted(found[0])} is not supported. What can stand here is {self._choices(words)}"
        return error_at(text, position, cause)

    def _choices(self, words: Sequence[str]) -> str:
        common = [quoted(word) for word in self._commonest if quoted(word) in words]
        if len(words) > _MOST_CHOICES and common:
            return f"{', '.join(common)} or another part that the manual lists"
        return " or ".join(words)

    def _spelling(self, terminal: str) -> str:
        return str(self._parser.get_terminal(terminal).pattern.value)


def _spelled(text: str) -> str:
    """Every character keeps its place."""
    return (text.lower() if text.isascii() else "".join(each.lower()[0] for each in text)).translate(_MARKS)


def digits_of(token: Token) -> tuple[int, int]:
    """Where a number is written, without its sign."""
    end = token.end_pos or 0
    return end - len(token.lstrip("+- ")), end


def _shallow(text: str, tree: Tree[Token]) -> Tree[Token]:
    """The compilers follow a tree by recursion. A step in another takes a few of its levels."""
    level = [tree]
    for _ in range(_LEVELS_A_STEP * DEEPEST_NESTING):
        if not (level := [child for each in level for child in each.children if isinstance(child, Tree)]):
            return tree
    raise error_at(text, 0, f"steps are nested too deeply. About {DEEPEST_NESTING} levels is the most")


def error_at(text: str, where: Token | int, cause: str) -> InputError:
    position = where if isinstance(where, int) else where.start_pos or 0
    return InputError(f"in {quoted(text)}, at character {position + 1}: {cause}")


def number(text: str, token: Token, low: int, high: int) -> int:
    value = int(token.replace(" ", ""))
    if not low <= value <= high:
        raise error_at(text, token, f"{quoted(token)} is out of range: it must be from {low} to {high}")
    return value
