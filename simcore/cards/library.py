"""Gathers the compiled cards that some matches need, so that each list is no more than their places."""

import hashlib
from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from simcore.contract.kernel import CompiledCard, Drafts
from simcore.contract.records import Record, bytes_of, offset_of
from simcore.contract.rules import Rules

Key = TypeVar("Key", bound=Hashable)

compiled_once = lru_cache(maxsize=4096)


class Compiled(NamedTuple):
    """As bytes, which Python joins far more quickly than numpy joins records."""

    card: bytes
    parts: bytes
    part_count: int

    @classmethod
    def of(cls, card: CompiledCard, parts: Sequence[Record]) -> "Compiled":
        card.part_count = len(parts)
        return cls(bytes_of(card).tobytes(), b"".join(bytes_of(part).tobytes() for part in parts), len(parts))


class Library(Generic[Key], dict[Key, int]):
    """Gives each card the next place when it is first looked up."""

    def __init__(self, compile_card: Callable[[Key], Compiled], card: type[CompiledCard], part: type[Record]) -> None:
        self._compile, self._card, self._part = compile_card, card, part

    def __missing__(self, card: Key) -> int:
        self[card] = place = len(self)
        return place

    def drafts(self, matches: NDArray[Any]) -> Drafts:
        records, parts, counts = zip(*map(self._compile, self), strict=True)
        cards = np.frombuffer(bytearray().join(records), self._card.dtype)
        cards["first_part"] = list(accumulate(counts[:-1], initial=0))
        return Drafts(cards, np.frombuffer(bytearray().join(parts), self._part.dtype), matches)


def padded(numbers: list[int], size: int, filler: int) -> list[int]:
    return numbers + [filler] * (size - len(numbers))


def drafted(
    draft: type[Record],
    pack_options: Callable[[Rules], Record],
    rules: Rules,
    matches: Iterable[Iterable[Sequence[int]]],
) -> NDArray[Any]:
    """A draft has `options` and then two `lists`, whose fields are all Int32. A match gives those in order."""
    head = _options(pack_options, tuple(rules.items())).ljust(offset_of(draft, "lists"), b"\0")
    each = (b"".join([head, *(array("i", field) for field in match)]) for match in matches)
    return np.frombuffer(bytearray().join(match.ljust(draft.dtype.itemsize, b"\0") for match in each), draft.dtype)


@lru_cache(maxsize=64)
def _options(pack_options: Callable[[Rules], Record], rules: tuple[tuple[str, Any], ...]) -> bytes:
    return bytes_of(pack_options(dict(rules))).tobytes()


def digest_of(text: str) -> int:
    """A number by which the kernel can tell texts apart."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
