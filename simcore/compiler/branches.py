"""How often each branch of a kernel is taken, so that LLVM can lay the code out for the usual case.

The shares were counted by `scripts/count_branches.py`. They change how fast a kernel runs, and never what it does.
A branch is known by its function and the text of its line, so after an edit only the changed lines go without one.
"""

import json
import linecache
import zlib
from collections import Counter
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

SHARES_FILE = Path(__file__).with_name("branch-shares.json")
_SHARES_AT_START = SHARES_FILE.read_bytes()
SHARES_CHECKSUM = zlib.crc32(_SHARES_AT_START)
WHOLE = 1000
"""The share of a branch that is always taken."""


class Branch(NamedTuple):
    function: str
    place: str
    """A checksum of its line, and how many branches of the function came before it on such a line."""


class Branches:
    """Of one function, in the order in which they are compiled."""

    def __init__(self, module: str, code: CodeType) -> None:
        self._function, self._file, self._met = f"{module}.{code.co_name}", code.co_filename, Counter[int]()

    def next_on(self, line: int) -> Branch:
        checksum = zlib.crc32(linecache.getline(self._file, line).strip().encode())
        self._met[checksum] += 1
        return Branch(self._function, f"{checksum:x}.{self._met[checksum] - 1}")


@cache
def _shares() -> dict[str, dict[str, int]]:
    shares: dict[str, dict[str, int]] = json.loads(_SHARES_AT_START)
    return shares


def emit(builder: Any, branch: Branch, holds: Any, then: Any, otherwise: Any) -> None:
    instruction, share = builder.cbranch(holds, then, otherwise), _shares().get(branch.function, {}).get(branch.place)
    if share is not None:
        instruction.set_weights([1 + 4 * share, 1 + 4 * (WHOLE - share)])
