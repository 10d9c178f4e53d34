"""Keeps the games that a study has played, so that playing it again only reads them.

A study is a pure function of its inputs and its games' rows. So resuming needs no state but those rows.
"""

import json
import time
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from analysis.execution.identity import Identities, file_digest
from simcore.errors import InputError
from simcore.runtime.engine import SUMMARY_ROW, Match, Rows, joined_rows, only_summaries
from simcore.runtime.executor import LARGEST_CHUNK, Executor, Job

_SEGMENTS = b"evenmatch.segments"
_MOST_BYTES = 2**23
_SECONDS_TO_KEEP = (1.0, 30.0)
_SHARE_AT_RISK = 0.02
"""A file is written once this share of the time so far could be lost, within those seconds."""
_FILES_IN_MEMORY = 3


@dataclass(frozen=True, slots=True)
class _Segment:
    start: int
    stop: int
    file: Path
    offset: int
    """Of game `start`, among the file's rows."""


def damaged_chunks(folder: Path) -> list[Path]:
    """A chunk's name is the digest of its content."""

    def is_sound(path: Path) -> bool:
        try:
            return file_digest(path) == path.stem
        except OSError:
            return False

    return [path for path in sorted(folder.glob("*.parquet")) if not is_sound(path)]


class Chunks:
    """Of one study. Its folder must hold no damaged ones."""

    def __init__(self, folder: Path, put: Callable[[Callable[[Path], None], Path], None]) -> None:
        """`put` has a file written, and then moves it whole into a folder, under its digest."""
        self._folder, self._put, self._identities = folder, put, Identities()
        self._index: dict[str, list[_Segment]] = {}
        self._keys_used: set[str] = set()
        self._waiting: list[tuple[str, int, Rows]] = []
        self._bytes_waiting, self._opened = 0, time.monotonic()
        self._kept_at = self._opened
        self._rows_in = lru_cache(_FILES_IN_MEMORY)(_read)
        self.played = self.reused = 0
        found = sorted(
            (key, start, start + count, path, offset)
            for path in folder.glob("*.parquet")
            for key, start, count, offset in _segments_in(path)
        )
        self._keys_in: dict[Path, set[str]] = {}
        for key, start, stop, path, offset in found:
            self._keys_in.setdefault(path, set()).add(key)
            known = self._index.setdefault(key, [])
            # Two runs may have kept the same games, cut in different places.
            first = max(start, known[-1].stop) if known else start
            if first < stop:
                known.append(_Segment(first, stop, path, offset + first - start))

    def keeping(self, executor: Executor, with_metrics: bool) -> Executor:
        return _KeepingExecutor(self, executor, with_metrics)

    def key_of(self, match: Match, with_metrics: bool) -> str:
        key = self._identities.of_match(match) + ("+metrics" if with_metrics else "")
        self._keys_used.add(key)
        return key

    def find(self, key: str, games: range) -> tuple[range, _Segment | None]:
        """The first of those games, as far as all are in one segment, or all are in none."""
        known = self._index.get(key, [])
        place = bisect_right(known, games.start, key=lambda segment: segment.stop)
        if place == len(known):
            return games, None
        if known[place].start > games.start:
            return games[: known[place].start - games.start], None
        return games[: min(LARGEST_CHUNK, known[place].stop - games.start)], known[place]

    def read(self, segment: _Segment, games: range, dtype: np.dtype[Any]) -> Rows:
        self.reused += len(games)
        return self._rows_in(segment.file, dtype)[segment.offset + games.start - segment.start :][: len(games)]

    def keep(self, key: str, start: int, rows: Rows) -> None:
        if self._waiting and self._waiting[0][2].dtype != rows.dtype:
            self.flush()
        self._waiting.append((key, start, rows))
        self.played, self._bytes_waiting = self.played + len(rows), self._bytes_waiting + rows.nbytes
        least, most = _SECONDS_TO_KEEP
        patience = min(most, max(least, _SHARE_AT_RISK * (time.monotonic() - self._opened)))
        if self._bytes_waiting >= _MOST_BYTES or time.monotonic() - self._kept_at >= patience:
            self.flush()

    def flush(self) -> None:
        waiting, self._waiting, self._bytes_waiting, self._kept_at = self._waiting, [], 0, time.monotonic()
        if waiting:
            self._put(partial(_write, waiting), self._folder)

    def drop_unused(self) -> None:
        """Once the study is done: those of matches that it no longer plays."""
        for path, keys in self._keys_in.items():
            if not keys & self._keys_used:
                path.unlink(missing_ok=True)


class _KeepingExecutor:
    """An executor that reads what is kept, and has another play the rest."""

    def __init__(self, chunks: Chunks, executor: Executor, with_metrics: bool) -> None:
        self._chunks, self._executor, self._with_metrics = chunks, executor, with_metrics
        self._match: Match | None = None
        self._key = ""

    @property
    def room(self) -> float:
        return self._executor.room

    def start(self, match: Match, games: range) -> Job:
        if match is not self._match:
            self._match, self._key = match, self._chunks.key_of(match, self._with_metrics)
        games, segment = self._chunks.find(self._key, games)
        if segment:
            dtype = match.engine.row.dtype if self._with_metrics else SUMMARY_ROW
            return Job(len(games), partial(self._chunks.read, segment, games, dtype))
        job = self._executor.start(match, games)
        return Job(job.games, partial(self._kept, self._key, games.start, job), job.weight)

    def _kept(self, key: str, start: int, job: Job) -> Rows:
        rows = job.rows() if self._with_metrics else only_summaries(job.rows())
        self._chunks.keep(key, start, rows)
        return rows

    def close(self) -> None:
        self._executor.close()


def _columns(rows: Rows, name: str = "") -> Iterator[tuple[str, Rows]]:
    """Views of the plain numbers in nested records."""
    if rows.ndim > 1:
        for index in range(rows.shape[1]):
            yield from _columns(rows[:, index], f"{name}_{index}")
    elif rows.dtype.names is not None:
        for field in rows.dtype.names:
            yield from _columns(rows[field], f"{name}_{field}" if name else field)
    else:
        yield name, rows


def _write(waiting: list[tuple[str, int, Rows]], path: Path) -> None:
    segments: list[list[Any]] = []
    for key, start, rows in waiting:
        if segments and segments[-1][0] == key and sum(segments[-1][1:]) == start:
            segments[-1][2] += len(rows)
        else:
            segments.append([key, start, len(rows)])
    joined = joined_rows([rows for _, _, rows in waiting])
    columns = {name: np.ascontiguousarray(column) for name, column in _columns(joined)}
    table = pa.table(columns, metadata={_SEGMENTS: json.dumps(segments)})
    pq.write_table(table, path, compression="zstd", write_statistics=False)


def _segments_in(path: Path) -> Iterator[tuple[str, int, int, int]]:
    offset = 0
    for key, start, count in json.loads(pq.read_schema(path).metadata[_SEGMENTS]):
        yield key, start, count, offset
        offset += count


def _read(path: Path, dtype: np.dtype[Any]) -> Rows:
    if not path.is_file() or file_digest(path) != path.stem:
        raise InputError(f"{path}: was damaged during the run. Run it again")
    table = pq.ParquetFile(path).read(use_threads=False)
    rows = np.zeros(len(table), dtype)
    for name, column in _columns(rows):
        column[:] = table[name].to_numpy()
    return rows
