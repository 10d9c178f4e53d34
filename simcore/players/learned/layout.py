"""Where each named part of a network lies among its rows, and the weights that training starts from."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from simcore.compiler.jit import RecordArgument, unchecked_call
from simcore.contract.features import MOST_KINDS, Describer, Shape, flag, kinds
from simcore.contract.records import bytes_of
from simcore.errors import InputError
from simcore.players.learned.knowledge import Arrays
from simcore.players.learned.layers import WIDTH
from simcore.players.learned.network import MOST_ROWS, Network, round_rows

CRITIC, POLICY = "critic", "policy"
_TOWERS = (CRITIC, POLICY)
"""In the order of `Network`."""
_OWN_PARTS = {
    "_mixing": kinds(WIDTH),
    "_outputs": kinds(MOST_KINDS),
    "_hidden_bias": flag(),
    "_context_bias": flag(),
    "_guided": flag(),
}
"""In the order of `Row`."""
_SPREADS = {"_mixing": 0.2, "_outputs": 0.1}
_FEATURE_SPREAD = 0.08
T = TypeVar("T")


def rows_of(network: Network, tower: str) -> NDArray[np.float32]:
    """Its own memory, not a copy."""
    return bytes_of(network).view(np.float32).reshape(len(_TOWERS), -1, WIDTH)[_TOWERS.index(tower), :MOST_ROWS]


def _fits(array: NDArray[Any], shape: Shape) -> bool:
    return array.shape[1] == WIDTH and 0 < len(array) <= shape.rows and len(array) % shape.roles == 0


class Layout:
    def __init__(self, describer: Describer) -> None:
        self.shapes: Mapping[str, Shape] = _OWN_PARTS | describer.groups
        self.specialties = describer.specialties
        self._seats = list(product(range(1 if describer.sides_alike else 2), range(self.specialties)))
        """The side and the specialty of each of a player's networks."""
        self.places, self.row_count = dict[str, slice](), 0
        for name, shape in self.shapes.items():
            self.places[name] = slice(self.row_count, self.row_count + shape.rows)
            self.row_count += shape.rows

    def by_side(self, items: Sequence[T]) -> tuple[Sequence[T], Sequence[T]]:
        """There is an item for each of a player's networks."""
        return items[: self.specialties], items[-self.specialties :]

    def _towers(self, networks: Sequence[Network]) -> dict[str, NDArray[np.float32]]:
        towers = {}
        for ((side, specialty), network), tower in product(zip(self._seats, networks, strict=True), (POLICY, CRITIC)):
            number = f"-{specialty + 1}" if specialty else ""
            towers[f"{side}/{tower}{number}"] = rows_of(network, tower)[: self.row_count]
        return towers

    def _parts(self, networks: Sequence[Network]) -> Iterator[tuple[str, NDArray[np.float32]]]:
        for tower, rows in self._towers(networks).items():
            yield from ((f"{tower}/{name}", rows[place]) for name, place in self.places.items())

    def towers_of(self, networks: Sequence[Any]) -> list[RecordArgument]:
        return [RecordArgument(network[tower]) for network in networks for tower in (POLICY, CRITIC)]

    def empty(self) -> list[Network]:
        return [Network.new() for _ in self._seats]

    def arrays(self, networks: Sequence[Network], folder: str = "") -> Arrays:
        """`folder` goes before their names, where they are kept together with others."""
        prefix = f"{folder}/" if folder else ""
        return {prefix + name: rows.copy() for name, rows in self._parts(networks) if rows.any()}

    @staticmethod
    def under(folder: str, arrays: Arrays) -> Arrays:
        prefix = f"{folder}/"
        return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}

    def networks(self, arrays: Arrays) -> list[Network]:
        """A player still opens after more is added to its game.

        A group or a value that the arrays lack has no effect, and a specialty that they lack is played like the first.
        """
        networks = self.empty()
        parts = dict(self._parts(networks))
        for path, array in arrays.items():
            name = path.rpartition("/")[2]
            shape = self.shapes.get(name)
            if not shape or path not in parts or not _fits(array, shape):
                raise InputError(
                    f"it was trained on a feature that the game does not have now ({name}). Train it again"
                )
            by_role = array.reshape(shape.roles, -1, WIDTH)
            parts[path].reshape(shape.roles, shape.size, WIDTH)[:, : by_role.shape[1]] = by_role
        towers = self._towers(networks)
        for tower in towers.keys() - {path.rpartition("/")[0] for path in arrays}:
            towers[tower][:] = towers[tower.partition("-")[0]]
        return self.rounded(networks)

    def untrained(self, seed: int) -> list[Network]:
        networks, dice = self.empty(), np.random.Generator(np.random.PCG64(seed))
        for path, rows in self._parts(networks):
            name = path.rpartition("/")[2]
            shape, noise = self.shapes[name], dice.random(rows.shape) * 2 - 1
            if shape.is_ordered:
                noise = noise.reshape(shape.roles, shape.size, WIDTH).cumsum(axis=1) / np.sqrt(shape.size)
            rows[:] = _SPREADS.get(name, _FEATURE_SPREAD) * noise.reshape(rows.shape)
        return self.rounded(networks)

    def rounded(self, networks: Sequence[Network]) -> list[Network]:
        """After their rows have changed."""
        for tower in self.towers_of(networks):
            unchecked_call(round_rows)(tower, self.row_count)
        return list(networks)
