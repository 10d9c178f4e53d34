"""Turns numba's report of a failed compile into a cause in the user's words, with what to write instead."""

import re

from simcore.compiler.user_code.view_types import CAUSE_MARK
from simcore.errors import did_you_mean

_LONGEST = 400
_COLOUR = r"\x1b\[[0-9;]*m"
_PLAINER_WORDS = (
    (rf"{_COLOUR}|#[0-9]+|reflected |<iv=[^>]*>", ""),
    (r"Record\((?:[^()]|\([^()]*\))*\)", "a record"),
    (r"Literal\[(\w+)\]\([^)]*\)", r"\1"),
    (r"Function\(<(?:built-in )?(?:function|class|ufunc) '?([\w.]+)[^>]*>\)", r"\1"),
    (r"unicode_type", "str"),
    (r"nestedarray\(\w+, \([0-9, ]*\)\)", "a list of numbers"),
    (r"\b(int|float)(?:32|64)\b", r"\1"),
)
_PLACES = (r'File "(.+?)", line (\d+)', r"(?:at|from) (\S+) \((\d+)")
_CAUSES = (
    (rf"{CAUSE_MARK}(.+)", "{0}"),
    (r"NameError: (name '\w+' is not defined)", "{0}"),
    (
        r"Untyped global name '(\w+)'",
        "'{0}' cannot be compiled. A constant may be a number, a word, or a list, an array or a dict of those",
    ),
    (r"imprecise type: list", "an empty list needs something appended to it. To empty a pile, write pile.clear()"),
    (
        r"DictType|LiteralStrKey",
        "a dict must be written out in full, and only be read. To count cards, use pile.count(card) or sum()",
    ),
    (r"exception_match", "compiled code cannot catch an error. Test for the case with if"),
    (r">>> delitem", "write pile.pop(place) in place of del"),
    (r">>> getitem\(card, str", 'write card.cost, and not card["cost"]'),
    (r">>> [gs]etitem\(.*, (action|card)\b", "the {0} is not a number. Use one of its own, such as action.number"),
    (r">>> contains\(\w+, str", "a word can only be compared whole. Give the cards a column for what it would find"),
    (
        r"'(?:append|pop|remove|insert|extend)' of type a list of",
        "a list of numbers keeps its length. For cards, declare a pile: []",
    ),
    (
        r"Cannot cast (?!list|array|a list)([\w ]+?) to (?:int|float|bool)",
        "the field holds numbers, and cannot hold this ({0}). Keep a card in a pile, and a word as a number",
    ),
    (r"Cannot resolve setattr: \((.+?)\)\.(\w+)", "'{1}' of {0} cannot be set like this"),
    (r"Unknown attribute '(\w+)' of type (.+)", "there is no '{0}' in {1}"),
    (
        r"(?:Cannot unify|unify return type from the following types:) (?=.*\bpile\b)(?=.*list\(card\))",
        "this is a pile in one case and a list of cards in another. Write list(pile), which makes a copy of the pile",
    ),
    (r"Cannot unify (.+?) and (.+?) for '(\w+)", "'{2}' is {0} in one place and {1} in another"),
    (
        r"Cannot unify (.+?) and (.+?) for '\$",
        "this gives {0} in one case and {1} in the other. Make both the same kind",
    ),
    (r"Can't unify return type from the following types: (.+)", "it returns different kinds of thing: {0}"),
    (r"Invalid use of (\S+) with parameters", "{0} is not a function. Leave out the brackets"),
    (r"unsupported opcode \(IMPORT_\w+\)", "put the import at the top of the file"),
    (r"Type of variable '\$", "numba cannot follow this function. If it uses :=, write that as a line of its own"),
    (
        r"yield in a closure|key=type\(CPUDispatcher",
        "write this as a for loop. A generator keeps its := to itself, and needs the code to be in a file or notebook",
    ),
    (r"= load \{|Cannot cast list", "a list field is filled in place: write field[:] = values, or set its items"),
    (r">>> (.+)", "compiled code cannot do {0}. Write it with numbers, loops and lists"),
)


def cause_in(report: str) -> str:
    for pattern, words in _PLAINER_WORDS:
        report = re.sub(pattern, words, report)
    if missing := re.search(r"Field '(\w+)' was not found in record with fields (.+)", report):
        name, fields = missing.groups()
        return f"there is no field '{name}'.{did_you_mean(name, re.findall(r'[a-z_0-9]+', fields))}"
    lines = [line.strip() for line in report.splitlines() if line.strip() and not line.startswith("Failed in")]
    return next(
        (words.format(*found.groups()) for pattern, words in _CAUSES if (found := re.search(pattern, report))),
        f"compiled code cannot do this: {lines[0] if lines else 'no cause was given'}",
    )[:_LONGEST]


def places_in(report: str) -> list[tuple[str, int]]:
    """Each file and line that it names. A fault in a helper comes before the calls that led to it."""
    report = re.sub(_COLOUR, "", report)
    found = sorted((each for pattern in _PLACES for each in re.finditer(pattern, report)), key=re.Match.start)
    return [(each[1], int(each[2])) for each in found]
