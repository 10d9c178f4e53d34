from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from simcore.compiler.jit import kernel
from simcore.errors import KernelError
from simcore.games.pig.policies import PolicyState
from simcore.games.pig.state import Actions, Private, Public, Tables
from simcore.registry import GAMES
from simcore.runtime.executor import ThreadExecutor, play_batches
from simcore.runtime.game_runner import GameRunner
from tests.support import match_of


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("threads", [1, 2, 7])
def test_any_number_of_threads_gives_the_same_rows_and_a_chunk_ends_at_each_checkpoint(game, threads):
    match = match_of(game)
    chunks = [
        rows
        for _, rows in play_batches(
            [(match, range(*ends)) for ends in pairwise([0, 7, 300, 1001])], ThreadExecutor(threads)
        )
    ]
    assert {7, 300, 1001} <= set(np.cumsum([len(chunk) for chunk in chunks]))
    assert np.array_equal(np.concatenate(chunks, dtype=chunks[0].dtype), GameRunner(match).play(range(1001)))


def test_a_match_starts_with_the_chunk_size_of_the_last_one_between_like_policies(monkeypatch):
    monkeypatch.setattr("simcore.runtime.executor._CHUNK_SECONDS", 1e9)
    with closing(ThreadExecutor(1)) as executor:
        first = executor.start(match_of("pig"), range(1000))
        first.rows()
        like, unlike = (match_of("pig", rule="target=50", policy=policy) for policy in (None, "random"))
        assert (
            executor.start(like, range(1000)).games == 1000 > first.games == executor.start(unlike, range(1000)).games
        )


@kernel
def cheat(public: Public, private: Private, actions: Actions, tables: Tables, policy_state: PolicyState) -> int:
    return 2


def test_an_illegal_choice_stops_the_run_and_names_the_game():
    match = match_of("pig", seed=5)
    match = replace(match, policies=(replace(match.policies[0], choose=cheat), match.policies[1]))
    with pytest.raises(KernelError, match=r"game 12 of seed 5 .* not among the legal"):
        GameRunner(match).play(range(12, 20))


def test_small_jobs_take_less_room_and_a_later_executor_keeps_the_chunk_size(monkeypatch):
    monkeypatch.setattr("simcore.runtime.executor._CHUNK_SECONDS", 1e6)
    match, sizes = match_of("pig"), {}
    with closing(ThreadExecutor(1, chunk_sizes=sizes)) as executor:
        first = executor.start(match, range(1000))
        first.rows()
    with closing(ThreadExecutor(2, chunk_sizes=sizes)) as executor:
        jobs = [executor.start(match, range(start, start + 1000)) for start in range(0, 20_000, 1000)]
        assert first.games < 1000 and {job.games for job in jobs} == {1000}
        assert first.weight == 1 > jobs[0].weight
        rows = np.concatenate([job.rows() for job in jobs], dtype=match.engine.row.dtype)
    assert np.array_equal(rows, GameRunner(match).play(range(20_000)))
