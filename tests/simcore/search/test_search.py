"""The search, on games whose right play is known."""

import itertools
import threading
import time
from dataclasses import replace

import numpy as np
import pytest

import analysis
from simcore.contract.records import offset_of
from simcore.players.search.keys import hashing_for
from simcore.players.search.root import Root, best_action, is_decided
from simcore.registry import find_game
from simcore.runtime.executor import ThreadExecutor, play_batches
from simcore.runtime.game_runner import GameRunner
from tests.support import match_of


def wins(game, policy, games, side=0, **options):
    return analysis.play(game, games=games, policy=policy, **options).to_dict()["sides"][side]["wins"] / games


class Lock(analysis.Game):
    """Only turning the key three times running wins, and the guide never turns it. Leaving is a draw."""

    public = {"turned": 0}

    def setup(self):
        self.begin_turn(0)

    def legal_actions(self):
        self.offer(0)
        self.offer(1)

    def apply(self, action):
        self.public.turned += action
        if self.public.turned == 3:
            self.win(0)
        elif not action and self.chance(0.5 - 0.1 * self.public.turned):
            self.tie()
        elif not action:
            self.win(1)

    @analysis.policy
    def default(view, actions):
        return actions[0]


def test_the_tree_finds_a_line_that_no_single_change_from_the_guide_would():
    assert wins(Lock, "search:20000", 50) > 0.9


class Shells(analysis.Game):
    """The second side hides a pea under one of three shells, unseen, and the first guesses."""

    private = {"pea": -1}

    def setup(self):
        self.begin_turn(1)

    def legal_actions(self):
        for shell in range(3):
            self.offer(shell)

    def apply(self, action):
        if self.side:
            self.private[1].pea = action
            self.ask(0)
        else:
            self.win(int(action != self.private[1].pea))

    def redeal(self, side):
        if side == 0:
            self.private[1].pea = self.roll(3) - 1


def test_it_cannot_guess_a_secret():
    assert wins(Shells, ["search:200", "random"], 6000) == pytest.approx(1 / 3, abs=0.025)


def test_in_pig_it_holds_on_a_winning_total_and_rolls_from_nothing_even_with_a_random_guide():
    events = analysis.events("pig", games=30, policy="search:500:random", rule="target=2").frame
    assert (
        set(events.query("kind == 'hold'").amount) <= {2, 3, 4, 5, 6}
        and not events.query("kind == 'bust'").amount.any()
    )


def test_it_makes_no_more_simulations_than_it_is_given():
    runner = GameRunner(match_of("pig", policy="search:50"))
    decisions = runner.play(range(20))["summary"]["decisions"].sum()
    assert decisions * 10 < sum(searcher.simulated for searcher in runner.searchers) <= decisions * 50


@pytest.mark.slow
def test_skipping_the_empty_ends_of_stacks_changes_no_key():
    kernel = find_game("bakugan").kernel()
    _, without_skips = hashing_for(replace(kernel, stacks=()), offset_of(kernel.private, kernel.memory))
    skipping, plain = (GameRunner(match_of("bakugan", policy="search:30")) for _ in range(2))
    assert (skipping.searchers[0].hashing["zeros_end"] > without_skips["zeros_end"]).any()
    for searcher in plain.searchers:
        searcher.hashing = without_skips
    for game in range(4):
        for runner in (skipping, plain):
            runner.play(range(game, game + 1))
        first, second = (runner.searchers[0].tree.nodes["key"] for runner in (skipping, plain))
        assert first.any() and np.array_equal(first, second)


@pytest.mark.slow
@pytest.mark.parametrize("rule", [(), ["energize=any-window"]])
def test_passing_for_the_guide_in_rollouts_changes_no_value_in_the_tree(rule):
    quick, asking = (GameRunner(match_of("bakugan", policy="search:30", rule=rule)) for _ in range(2))
    assert quick.searchers[0].predictable_sides
    for searcher in asking.searchers:
        searcher.predictable_sides = 0
    for game in range(10):
        assert quick.play(range(game, game + 1)).tobytes() == asking.play(range(game, game + 1)).tobytes()
        first, second = (runner.searchers[0].tree.nodes["edges"]["total"] for runner in (quick, asking))
        assert first.any() and np.array_equal(first, second)


def root_after(leads):
    root = Root.new()
    root.count, root.deals, root.candidates[1] = 2, len(leads), (1, sum(leads), np.square(leads).sum())
    return root


def test_it_stops_early_only_where_the_last_deals_could_not_change_its_choice():
    dice, stops = np.random.default_rng(1), 0
    for _ in range(100):
        leads = list(dice.choice([-1, -0.3, 0, 0.3, 1], 10))
        if is_decided(root_after(leads), 2):
            stops += 1
            endings = (each for deals in range(3) for each in itertools.product([-1, 0, 0.5, 1], repeat=deals))
            assert not any(best_action(root_after([*leads, *ending]), 0.0) for ending in endings)
    assert 30 < stops < 90


@pytest.mark.slow
@pytest.mark.parametrize("game", ["pig", "bionicle", "bakugan"])
def test_it_plays_the_same_games_on_any_number_of_threads_and_in_a_replay(game):
    match = match_of(game, policy="search:40")
    rows = GameRunner(match).play(range(6))
    assert np.array_equal(
        np.concatenate([chunk for _, chunk in play_batches([(match, range(6))], ThreadExecutor(3))], dtype=rows.dtype),
        rows,
    )
    assert analysis.replay(game, index=5, policy="search:40").to_dict()["turns"] == rows[5]["summary"]["status"]["turn"]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bakugan"])
def test_it_beats_the_default_in_a_mirror(game):
    result = analysis.play(game, ["aquos-flow"] * 2, games=200, policy=["search:100", "default"]).to_dict()
    assert result["sides"][0]["low"] > 0.55


def test_a_stop_ends_a_search_under_way():
    runner = GameRunner(match_of("pig", policy="search:1e8:random", rule="target=1e6"))
    playing = threading.Thread(target=runner.play, args=[range(1)], daemon=True)
    playing.start()
    while not any(searcher.simulated for searcher in runner.searchers):
        time.sleep(0.01)
    runner.stop()
    playing.join(60)
    assert not playing.is_alive()
