from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from simcore.engine import Dealer
from simcore.errors import KernelError
from simcore.jit import kernel
from simcore.pig.policies import Mind
from simcore.pig.state import Actions, Private, Public, Tables
from simcore.registry import GAMES
from simcore.runner import Threads, play_batches
from tests.support import match_of


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("threads", [1, 2, 7])
def test_any_number_of_threads_gives_the_same_rows_and_a_chunk_ends_at_each_checkpoint(game, threads):
    match = match_of(game)
    chunks = [
        rows
        for _, rows in play_batches([(match, range(*ends)) for ends in pairwise([0, 7, 300, 1001])], Threads(threads))
    ]
    assert {7, 300, 1001} <= set(np.cumsum([len(chunk) for chunk in chunks]))
    assert np.array_equal(np.concatenate(chunks, dtype=chunks[0].dtype), Dealer(match).play(range(1001)))


@kernel
def cheat(public: Public, private: Private, actions: Actions, tables: Tables, mind: Mind) -> int:
    return 2


def test_an_illegal_choice_stops_the_run_and_names_the_game():
    match = match_of("pig", seed=5)
    match = replace(match, policies=(replace(match.policies[0], choose=cheat), match.policies[1]))
    with pytest.raises(KernelError, match=r"game 12 of seed 5 .* not among the legal"):
        Dealer(match).play(range(12, 20))
