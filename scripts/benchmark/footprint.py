"""What a whole command costs: its first compile, its start-up and its memory."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmark.command import cost, flat_memory
from benchmark.figure import Figure

_WARM_STARTS = 5
_FEW_GAMES = 200_000


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        play = partial(cost, "play", cache=Path(folder, "cache"))
        yield Figure("BionicleCards, first compile", play("bionicle", "--games", 1)[0], "s", 60, False)
        start_up = min(play("bionicle", "--games", 1)[0] for _ in range(_WARM_STARTS))
        yield Figure("BionicleCards, start-up after it", start_up, "s", 2, False)
        yield Figure("Bakugan, first compile", play("bakugan", "--games", 1)[0], "s", 120, False)
        play("pig", "--games", 1)
        ways = {
            "Peak memory, 100 times the games": (),
            "The same, with `--out` to Parquet": ("--out", Path(folder, "rows.parquet")),
        }
        for name, options in ways.items():
            yield flat_memory(name, *(play("pig", "--games", _FEW_GAMES * factor, *options)[1] for factor in (1, 100)))
