"""Random streams that belong to a game, not to a thread.

A game's luck is one number, made from the seed and the game number. Each stream is derived from that
luck, a purpose and a turn, so two variants of a game roll the same dice again after they first differ.
The generator is SplitMix64 (Steele, Lea and Flood, 2014).
"""

import numpy as np

from simcore.compiler.jit import inlined
from simcore.contract.records import Int64, Record

POLICY_PURPOSE = -2
"""Plus the side. Games number their own purposes from 0."""
REJECTED = -1

_STEP = np.uint64(0x9E3779B97F4A7C15)
_PURPOSE_STEP = np.uint64(0xBB67AE8584CAA73B)  # the fraction of the square root of 3
_TURN_STEP = np.uint64(0xA54FF53A5F1D36F1)  # and of 7
_FIRST_FACTOR = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_FACTOR = np.uint64(0x94D049BB133111EB)
_LOW_HALF = 2**32 - 1


class Stream(Record):
    position: Int64
    ahead: Int64
    """The next 32 bits, made one draw early so that the processor need not wait for them."""


@inlined
def _scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_FACTOR
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_FACTOR
    return bits ^ (bits >> np.uint64(31))


@inlined
def derive(key: int, label: int) -> int:
    """A new key, unrelated to `key` and to that of any other label."""
    return int(np.int64(_scramble(_scramble(np.uint64(key) + _STEP) + np.uint64(label) * _STEP)))


@inlined
def first_position(luck: int, purpose: int, turn: int) -> int:
    # Every draw scrambles its position, so streams need only start far apart.
    return int(np.int64(np.uint64(luck) + np.uint64(purpose) * _PURPOSE_STEP + np.uint64(turn) * _TURN_STEP))


@inlined
def next_position(position: int) -> int:
    return int(np.int64(np.uint64(position) + _STEP))


@inlined
def _bits_at(position: int) -> int:
    return int(np.int64(_scramble(np.uint64(position)) >> np.uint64(32)))


@inlined
def _advance(stream: Stream, position: int) -> None:
    stream.position, stream.ahead = position, _bits_at(position)


@inlined
def open_stream(stream: Stream, luck: int, purpose: int, turn: int) -> None:
    _advance(stream, first_position(luck, purpose, turn))


@inlined
def _draw_32_bits(stream: Stream) -> int:
    bits = stream.ahead
    _advance(stream, next_position(stream.position))
    return bits


@inlined
def below(stream: Stream, limit: int) -> int:
    """Uniform on 0 to `limit` - 1, for a limit under 2**31, by Lemire's unbiased method."""
    product = _draw_32_bits(stream) * limit
    if product & _LOW_HALF < limit:
        surplus = (_LOW_HALF + 1) % limit
        while product & _LOW_HALF < surplus:
            product = _draw_32_bits(stream) * limit
    return product >> 32


@inlined
def try_below(position: int, limit: int) -> int:
    """One attempt of `below`, with no branch. It gives REJECTED where `below` would go on to the next position."""
    product = _bits_at(position) * limit
    return REJECTED if product & _LOW_HALF < (_LOW_HALF + 1) % limit else product >> 32


@inlined
def roll(stream: Stream, faces: int) -> int:
    return 1 + below(stream, faces)
