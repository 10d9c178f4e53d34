"""The .npz files that `train` writes: plain arrays, which are read without pickle."""

import io
import math
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.files.text import read_bytes
from analysis.files.weights import read_weights, weights_text
from simcore.contract.game import Game
from simcore.errors import InputError, fold
from simcore.players.learned.knowledge import Arrays, Knowledge, from_bytes, in_bytes
from simcore.players.player import Player

SUFFIX = ".npz"
_FORMAT = 1
_LARGEST = 256 * 2**20
"""In bytes, packed or unpacked. A checkpoint of the largest game that can be learned is about this large."""
_LARGEST_WEIGHT = 10**4
_BASES = ("default", "random")


@dataclass(frozen=True)
class Archive:
    facts: Mapping[str, str]
    arrays: Arrays


def write_archive(path: Path, game: Game, archive: Archive, may_fit_bytes: bool = False) -> None:
    arrays = list(archive.arrays.values())
    rows = np.concatenate(arrays) if arrays else np.zeros((0, 0), np.float16)
    content: dict[str, Any] = {
        "format": _FORMAT,
        "game": game.label,
        **archive.facts,
        "parts": np.array(list(archive.arrays), str),
        "sizes": np.array([len(array) for array in arrays], np.int32),
        **(_in_few_bytes(rows) if may_fit_bytes else {"rows": rows}),
    }
    # Unpacked, since two versions of zlib may pack the same arrays differently.
    with path.open("wb") as file:
        np.savez(file, **content)


def _in_few_bytes(rows: NDArray[Any]) -> dict[str, NDArray[Any]]:
    counts, steps = in_bytes(rows)
    return {"rows": counts, "row_steps": steps} if np.array_equal(from_bytes(counts, steps), rows) else {"rows": rows}


def read_archive(path: Path, game: Game, largest: float = math.inf) -> Archive:
    content = _arrays_in(path)
    if "format" not in content or "game" not in content:
        raise InputError(f"{path}: is not a player that 'evenmatch train' wrote")
    if content["format"].tolist() != _FORMAT:
        raise InputError(f"{path}: this version of evenmatch reads players of format {_FORMAT} only")
    if fold(str(content["game"])) != fold(game.label):
        raise InputError(f"{path}: this player is for {content['game']}, not {game.label}")
    parts, sizes, rows, steps = (content.get(name, np.array(0)) for name in ("parts", "sizes", "rows", "row_steps"))
    is_in_bytes = rows.dtype == np.int8 and rows.ndim == 2 and steps.dtype == np.float16
    if is_in_bytes and steps.shape == (len(rows), 1) and np.isfinite(steps).all():
        rows = from_bytes(rows, steps)
    has_its_shape = (parts.ndim, rows.ndim, sizes.shape) == (1, 2, parts.shape)
    has_its_types = (parts.dtype.kind, sizes.dtype.kind, rows.dtype.kind) == ("U", "i", "f")
    if not (has_its_shape and has_its_types and sizes.sum() == len(rows) and (abs(rows) < largest).all()):
        raise InputError(f"{path}: is damaged: its weights are missing, or are not ordinary numbers")
    bounds = pairwise(accumulate(sizes.tolist(), initial=0))
    arrays = {name: rows[start:end] for name, (start, end) in zip(parts.tolist(), bounds, strict=True)}
    return Archive({name: str(value) for name, value in content.items() if not value.ndim}, arrays)


def _arrays_in(path: Path) -> dict[str, NDArray[Any]]:
    content = io.BytesIO(read_bytes(path, _LARGEST))
    try:
        with zipfile.ZipFile(content) as archive:
            if sum(part.file_size for part in archive.infolist()) > _LARGEST:
                raise InputError(f"{path}: unpacks to more than {_LARGEST // 2**20} MB")
        with np.lib.npyio.NpzFile(content, allow_pickle=False) as arrays:
            return {name: np.asarray(arrays[name]) for name in arrays}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, MemoryError, RuntimeError, OSError):
        raise InputError(f"{path}: is damaged, or is not a player that 'evenmatch train' wrote") from None


def write_learned_player(path: Path, game: Game, player: Player, command: str) -> None:
    """It holds the weights of its `default` too, since it has learned with those."""
    has_weights = player.base == "default" and game.kernel().settings.settable()
    facts = {"base": player.base, "weights": weights_text(game, player.weights, []) if has_weights else ""}
    facts |= {"mixes": "true"} if player.knowledge and player.knowledge.mixes else {}
    arrays = player.knowledge.arrays if player.knowledge else {}
    write_archive(path, game, Archive(facts | {"command": command}, arrays), may_fit_bytes=True)


def read_learned_player(game: Game, path: Path, name: str) -> Player:
    archive = read_archive(path, game, _LARGEST_WEIGHT)
    base, text = archive.facts.get("base"), archive.facts.get("weights")
    if base not in _BASES:
        raise InputError(f"{path}: is not a finished player. To finish a training, run its command again")
    weights = read_weights(game, text, f"the weights in {path}", ({}, {})) if text else ({}, {})
    knowledge = Knowledge(archive.arrays, mixes=archive.facts.get("mixes") == "true") if archive.arrays else None
    return Player(name, base, weights, knowledge=knowledge)
