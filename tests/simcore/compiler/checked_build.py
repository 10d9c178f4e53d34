"""A program for a build that checks its bounds. It plays the pickled cases in a file, and puts its findings there."""

import gc
import pickle
import sys
from pathlib import Path
from typing import Annotated
from unittest import mock

from numba import types
from numba.core.lowering import Lower

from simcore.compiler import pipeline
from simcore.compiler.jit import kernel
from simcore.contract.records import Array, Int64, Record
from tests.simcore.compiler import sample_games


class Cell(Record):
    number: Int64


class Row(Record):
    spare: Cell
    cells: Annotated[Array[Cell], 3]


@kernel
def copy_between(row: Row, source: int, target: int) -> None:
    row.cells[target] = row.cells[source]


def is_reported(source, target):
    try:
        copy_between(Row.new(), source, target)
    except IndexError:
        return True
    return False


def without_wraparound(context, builder, index_type, index, _size):
    return context.cast(builder, index, index_type, types.uintp)


if __name__ == "__main__":
    # The process is short, and a compile is quicker so.
    gc.disable()
    game, file, lowering = sys.argv[1], Path(sys.argv[2]), sys.argv[3]
    if lowering == "stock":
        # The linking stays ours, unless the whole build is stock numba's.
        mock.patch.object(pipeline._Lowering, "lowering_class", Lower).start()
        # numba counts a negative index from the end, which would hide a fault. Where there is none, nothing changes.
        mock.patch("numba.np.arrayobj.fix_integer_index", without_wraparound).start()
    findings = {
        "reported": [index for index in range(-2, 5) if is_reported(index, 0) and is_reported(0, index)],
        "rows": sample_games.play(game, pickle.loads(file.read_bytes())),
        "redeals": sample_games.redeal(game),
        "noalias": sample_games.count_noalias(game),
    }
    file.write_bytes(pickle.dumps(findings))
