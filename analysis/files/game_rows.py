"""The kernel's rows as a table with a row a game, in memory or streamed to a file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
from numpy.typing import NDArray

from analysis.files.formulas import guarded
from analysis.files.output import whole_file
from simcore.contract.rules import End
from simcore.contract.status import NOBODY, Outcome, metric_names

_BATCH_ROWS = 2**15
_OUTCOME_WORDS = {
    Outcome.FIRST_SIDE_WINS: "win",
    Outcome.SECOND_SIDE_WINS: "win",
    Outcome.DRAW: "draw",
    Outcome.TIMEOUT: "timeout",
}


def game_table(rows: NDArray[Any], first_game: int, sides: Sequence[str], ends: Sequence[End]) -> Any:
    status = rows["summary"]["status"]
    winners = {Outcome.FIRST_SIDE_WINS: sides[0], Outcome.SECOND_SIDE_WINS: sides[1]}
    columns = {
        "game": np.arange(first_game, first_game + len(rows)),
        "winner": _words([winners.get(outcome) for outcome in Outcome], status["outcome"]),
        "first": _words([None, *sides], status["first"] - NOBODY),
        "turns": status["turn"].astype(np.int64),
        "end": _words([end.name for end in ends], status["end"]),
        "outcome": _words([_OUTCOME_WORDS.get(outcome) for outcome in Outcome], status["outcome"]),
        "decisions": rows["summary"]["decisions"].astype(np.int64),
    }
    for side, name in enumerate(sides):
        for metric in metric_names(rows):
            columns[f"{name}_{metric}"] = rows["metrics"][metric][:, side].astype(np.int64)
    return pa.table(columns)


def _words(words: Sequence[str | None], codes: NDArray[Any]) -> Any:
    return pa.array(words, pa.string()).take(np.ascontiguousarray(codes))


@contextmanager
def streaming_rows(
    path: Path, sides: Sequence[str], ends: Sequence[End], row_dtype: np.dtype[Any]
) -> Iterator[Callable[[NDArray[Any]], None]]:
    """Gives a function that takes the chunks in order. Batches have a fixed size, so threads cannot change the file.

    A failure to write is raised only at the end, so that the games still give their answer.
    """
    as_csv = path.suffix.lower() == ".csv"
    if as_csv:
        sides = [guarded(side) for side in sides]
    batch, filled, written = np.zeros(_BATCH_ROWS, row_dtype), 0, 0
    schema = game_table(batch[:0], 0, sides, ends).schema
    writer_type = pyarrow.csv.CSVWriter if as_csv else pyarrow.parquet.ParquetWriter

    failures: list[OSError] = []

    with whole_file(path) as temporary, writer_type(str(temporary), schema) as writer:

        def flush() -> None:
            nonlocal filled, written
            try:
                if not failures:
                    writer.write_table(game_table(batch[:filled], written, sides, ends))
            except OSError as error:
                failures.append(error)
            filled, written = 0, written + filled

        def write(rows: NDArray[Any]) -> None:
            nonlocal filled
            while len(rows):
                taken = min(len(rows), _BATCH_ROWS - filled)
                batch[filled : filled + taken], rows = rows[:taken], rows[taken:]
                filled += taken
                if filled == _BATCH_ROWS:
                    flush()

        yield write
        if filled:
            flush()
        if failures:
            raise failures[0]
