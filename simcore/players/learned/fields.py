"""Features for a game that describes nothing itself: every number that the side can see, and those of the action."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simcore.compiler.addresses import byte_of
from simcore.compiler.jit import inlined, kernel, specialise
from simcore.contract.features import MOST_KINDS, SIZE_BITS, Describer, Features, FeatureSet, Shape, kinds, scale
from simcore.contract.kernel import Kernel
from simcore.errors import InputError
from simcore.players.learned.noting import note, note_kind, root
from simcore.players.learned.previews import Previewed, previewing_names

Public: TypeAlias = Any
Private: TypeAlias = Any
Actions: TypeAlias = Any
Tables: TypeAlias = Any
PolicyState: TypeAlias = Any
Notes: TypeAlias = Any
Holder: TypeAlias = Any

read_action: Callable[..., None]
note_public: Callable[..., int]
note_private: Callable[..., int]
note_action: Callable[..., int]
preview_actions: Callable[..., None]
note_preview: Callable[..., None]
NUMBERS: NDArray[np.int64]

MOST_NUMBERS = 400
_EXACT, _COARSE_STEP, _COARSE_STEPS = 16, 4, 36
STEPS_IN_ONE = 8
"""For a number that need not be whole."""
_UNTELLING = ("status.to_move", "status.outcome", "status.end", "status.is_void", "metrics")


class Number(FeatureSet):
    """The rows of one number. Small ones are told apart exactly, and so are large ones, in two parts."""

    SMALL = scale(_EXACT)
    NEGATIVE = scale(6)
    COARSE = scale(_COARSE_STEPS)
    REMAINDER = kinds(_COARSE_STEP)
    HUGE = scale(10)


_ROWS_A_NUMBER = sum(shape.rows for shape in Number.groups().values())


class Column(IntEnum):
    """Of `NUMBERS`."""

    OFFSET = 0
    SIZE = 1
    IS_FLOAT = 2
    PLACE = 3


@inlined
def _note_large(features: Features, shift: int, value: int) -> None:
    note(features, shift + Number.COARSE, (value - _EXACT) // _COARSE_STEP)
    note_kind(features, shift + Number.REMAINDER, value % _COARSE_STEP)
    note(features, shift + Number.HUGE, root(root(max(0, value - _EXACT - _COARSE_STEP * _COARSE_STEPS))))


@kernel
def note_number(features: Features, place: int, value: int) -> None:
    shift = place * _ROWS_A_NUMBER << SIZE_BITS
    note(features, shift + Number.SMALL, value)
    note(features, shift + Number.NEGATIVE, -root(value))
    if value >= _EXACT:
        _note_large(features, shift, value)


def note_numbers(holder: Holder, features: Features) -> int:
    """Returns the last of them."""
    value = 0
    for index in range(len(NUMBERS)):
        bits, spare = 0, 64 - 8 * NUMBERS[index, Column.SIZE.value]
        for byte in range(NUMBERS[index, Column.SIZE.value]):
            bits |= byte_of(holder, NUMBERS[index, Column.OFFSET.value] + byte) << 8 * byte
        value = bits << spare >> spare
        if NUMBERS[index, Column.IS_FLOAT.value]:
            value = int(max(-1e9, min(1e9, float(np.int64(bits).view(np.float64)) * STEPS_IN_ONE)))
        note_number(features, NUMBERS[index, Column.PLACE.value], value)
    return value


def describe_position(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
) -> None:
    note_public(public, features)
    note_private(private, features)
    preview_actions(public, private, actions, tables, policy_state, notes, features)


def describe_action(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    index: int,
    features: Features,
) -> None:
    read_action(actions, index, notes.action)
    features.kind = note_action(notes.action, features) % MOST_KINDS
    note_preview(notes, index, features)


def _numbers_in(
    dtype: np.dtype[Any], left_out: Collection[str], path: str = "", offset: int = 0
) -> Iterator[tuple[str, int, np.dtype[Any]]]:
    if path.removeprefix(".") in left_out:
        return
    if dtype.shape:
        for place, index in enumerate(np.ndindex(dtype.shape)):
            yield from _numbers_in(dtype.base, left_out, f"{path}{list(index)}", offset + place * dtype.base.itemsize)
    elif dtype.fields:
        for name, (field, start, *_) in dtype.fields.items():
            yield from _numbers_in(field, left_out, f"{path}.{name}", offset + start)
    else:
        yield path, offset, dtype


class NumberGroups:
    """Gives each number that a side sees its rows, which come before those of any other feature."""

    def __init__(self, game: Kernel) -> None:
        self._game, self.paths = game, list[str]()

    def place(self, path: str) -> int:
        """For `note_number`."""
        self.paths.append(path)
        return len(self.paths) - 1

    def noter(self, part: str, holder: Any, left_out: Collection[str] = ()) -> Any:
        """A kernel that notes all the numbers of a record, but for those of some fields."""
        table = [
            (offset, dtype.itemsize, dtype == np.float64, self.place(part + path))
            for path, offset, dtype in _numbers_in(holder.dtype, {*_UNTELLING, *left_out})
        ]
        bound = {"Holder": holder, "NUMBERS": np.array(table, np.int64).reshape(-1, len(Column))}
        return specialise(note_numbers, f"{self._game.name}_{part}", bound)

    def groups(self) -> dict[str, Shape]:
        if len(self.paths) > MOST_NUMBERS:
            raise InputError(
                f"a side sees {len(self.paths):,} numbers in this game, "
                f"and a player can learn from at most {MOST_NUMBERS}"
            )
        return {f"{path}:{name}": shape for path in self.paths for name, shape in Number.groups().items()}


def describer_of_fields(game: Kernel, has_secrets: bool) -> Describer:
    holders, numbers = (
        {"public": game.state.fields["public"], "private": game.private, "action": game.action},
        NumberGroups(game),
    )
    names = game.names() | {f"note_{part}": numbers.noter(part, holder) for part, holder in holders.items()}
    groups = numbers.groups()
    names |= previewing_names(game, sum(shape.rows for shape in groups.values()), has_secrets)
    groups |= {f"preview:{name}": shape for name, shape in Previewed.groups().items()}
    position, action = (
        specialise(template, game.name, names, inline=True) for template in (describe_position, describe_action)
    )
    return Describer(groups, names["Notes"], position, action, sides_alike=False, is_general=True)
