"""Gathers the compiled cards that some matches need, so that each list is no more than their places."""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, repeat
from struct import Struct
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


def field_of(numbers: Sequence[int], size: int = 0, filler: int = 0) -> bytes:
    """As an array of Int32, which is filled up to that size."""
    return _packer(len(numbers))(*numbers) + _filling(size - len(numbers), filler)


@cache
def _packer(count: int) -> Callable[..., bytes]:
    return Struct(f"{count}i").pack


@cache
def _filling(count: int, filler: int) -> bytes:
    return _packer(1)(filler) * count


def drafted(
    draft: type[Record], pack_options: Callable[[Rules], Record], rules: Rules, lists: Sequence[bytes]
) -> NDArray[Any]:
    """A draft has `options` and then two `lists`. They are given end to end, match by match."""
    head = _options(pack_options, tuple(rules.items())).ljust(offset_of(draft, "lists"), b"\0")
    tail = bytes(draft.dtype.itemsize - len(head) - 2 * len(lists[0]))
    matches = zip(repeat(head), lists[::2], lists[1::2], repeat(tail))
    return np.frombuffer(bytearray().join(chain.from_iterable(matches)), draft.dtype)


@lru_cache(maxsize=64)
def _options(pack_options: Callable[[Rules], Record], rules: tuple[tuple[str, Any], ...]) -> bytes:
    return bytes_of(pack_options(dict(rules))).tobytes()


def digest_of(text: str) -> int:
    """A number by which the kernel can tell texts apart."""
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
