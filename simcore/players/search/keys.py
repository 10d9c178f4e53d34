"""The key of an information set: a hash of all that the side to move can see.

Two keys can share a place in the tree, so a search plays the same games only as long as every key stays the same.
`hashed_word`, `whole_size` and `key_of` are templates, like those of the search itself.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from simcore.compiler.addresses import byte_of, size_of, word_of
from simcore.contract.kernel import Kernel
from simcore.contract.records import Int64, array_of, offset_of, record_type
from simcore.runtime.streams import derive

Public: TypeAlias = Any
Private: TypeAlias = Any
Tables: TypeAlias = Any
Hashing: TypeAlias = Any

key_size: Callable[..., int]
IN_VIEW: int
"""The bytes of a private part that come before its memory."""

_HALF_WORD = 2**32 - 1
_LOW_SALT, _HIGH_SALT = 0x9E3779B1, 0x85EBCA77
_BLOCK_WORDS = 32
_BLOCK_BYTES = 8 * _BLOCK_WORDS


def hashing_for(kernel: Kernel, in_view: int) -> tuple[Any, Any]:
    """The type of the record that `key_of` reads, and that record."""
    public = kernel.state.fields["public"]
    blocks = 1 + (public.dtype.itemsize + in_view) // _BLOCK_BYTES
    kind = record_type(
        "Hashing",
        salts=array_of(Int64, blocks * _BLOCK_WORDS),
        zeros_end=array_of(Int64, blocks),
        zeros_hash=array_of(Int64, blocks),
    )
    hashing: Any = kind.new()
    low = np.arange(1, blocks * _BLOCK_WORDS + 1, dtype=np.int64) * _LOW_SALT & _HALF_WORD
    low ^= low >> 15
    high = low * _HIGH_SALT & _HALF_WORD
    hashing["salts"], hashing["zeros_end"] = low | high << 32, np.arange(1, blocks + 1)
    for stack in kernel.stacks:
        start = offset_of(public, stack)
        end = (start + public.dtype[stack].itemsize) // _BLOCK_BYTES
        hashing["zeros_end"][-(-start // _BLOCK_BYTES) : end] = end
    for block, end in enumerate(hashing["zeros_end"]):
        hashing["zeros_hash"][block] = (low * high)[block * _BLOCK_WORDS : end * _BLOCK_WORDS].sum()
    return kind, hashing


def hashed_word(hashing: Hashing, word: int, index: int) -> int:
    """A term of the NH hash, whose sum the processor can do in lanes."""
    salts: int = hashing.salts[index]
    return (word + salts & _HALF_WORD) * ((word >> 32) + (salts >> 32) & _HALF_WORD)


def whole_size(public: Public, tables: Tables) -> int:
    return size_of(public)


def key_of(hashing: Hashing, public: Public, private: Private, tables: Tables) -> int:
    """Most of a position is unused room. A block of zeros has a known share, and in a stack only zeros follow it."""
    key, words, block = 0, size_of(public) // 8, 0
    while block < min(words // _BLOCK_WORDS, key_size(public, tables) // _BLOCK_BYTES + 1):
        start, bits = block * _BLOCK_WORDS, 0
        for offset in range(_BLOCK_WORDS):
            bits |= word_of(public, start + offset)
        if bits:
            for offset in range(_BLOCK_WORDS):
                key += hashed_word(hashing, word_of(public, start + offset), start + offset)
            block += 1
        else:
            key, block = key + hashing.zeros_hash[block], hashing.zeros_end[block]
    for index in range(words - words % _BLOCK_WORDS, words):
        key += hashed_word(hashing, word_of(public, index), index)
    for index in range(8 * words, size_of(public)):
        key = key * _LOW_SALT + byte_of(public, index)
    in_lanes = IN_VIEW // _BLOCK_BYTES * _BLOCK_WORDS
    for index in range(in_lanes):
        key += hashed_word(hashing, word_of(private, index), words + index)
    for index in range(in_lanes, IN_VIEW // 8):
        key = derive(key, word_of(private, index))
    for index in range(IN_VIEW // 8 * 8, IN_VIEW):
        key = key * _LOW_SALT + byte_of(private, index)
    return derive(key, 0)
