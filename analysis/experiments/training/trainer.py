"""The loop that teaches a network: play a few games, take one step, and play again."""

import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from queue import SimpleQueue
from typing import Any

import numpy as np

from analysis.display.progress import Progress
from analysis.display.wording import percent
from analysis.execution.context import RunContext
from analysis.execution.playing import compiling
from analysis.experiments.training.courses import Course
from analysis.experiments.trials import FIRST_SEARCH_GAME
from analysis.specs.setup import Setup
from analysis.stats.paired import SCORE, outcomes_for
from simcore.contract.kernel import Policy
from simcore.players.learned.damping import Damper
from simcore.players.learned.knowledge import Arrays, Knowledge, as_stored
from simcore.players.learned.optimiser import Aims, Gradient, Optimiser
from simcore.players.learned.policy import learner_for
from simcore.players.learned.recording import Recording
from simcore.players.player import Player
from simcore.runtime.game_runner import GameRunner

_SHARDS, _GAMES_A_SHARD = 8, 12
GAMES_A_STEP = _SHARDS * _GAMES_A_SHARD
"""They are cut up alike on any number of threads, so that a seed always teaches the same."""
_WARMING_STEPS = 20
_IMITATING_SHARE, _MOST_IMITATING_STEPS = 0.15, 150
_EARLIER_SELF_SHARE = 0.1
_EARLIER_SELVES, _STEPS_BETWEEN_SELVES = 6, 400
_SECONDS_BETWEEN_SAVES = 30
_SCORE_MEMORY = 0.995
_FIRST_GAME = 2 * FIRST_SEARCH_GAME


@dataclass(frozen=True)
class _Recipe:
    rate: float = 3e-3
    curiosity: tuple[float, float] = (0.002, 0.0004)
    margin_share: tuple[float, float] = (1, 1)
    """These two are at the start and at the end. Below 0 they count as 0."""
    restlessness: float = 3
    """For each 1 of curiosity."""
    haste: float = 0.0025
    policy_memory: float = 0.8
    self_play_share: float = 0.3
    damping: float = 0
    averaged: float = 0
    """These two are for the `Damper`."""
    least_secret_curiosity: float = 0

    def aims(self, share: float, imitates: bool, skips_secrets: bool) -> Aims:
        curiosity, margin_share = (
            max(0, first + (last - first) * share) for first, last in (self.curiosity, self.margin_share)
        )
        in_secret, restlessness = max(curiosity, self.least_secret_curiosity), self.restlessness * curiosity
        return Aims(
            curiosity, in_secret, restlessness, margin_share, self.haste, self.policy_memory, imitates, skips_secrets
        )


_FOR_A_NEW_NETWORK = _Recipe()
_FOR_A_LEARNED_START = _Recipe(rate=1.2e-3, curiosity=(0.001, 0.0004), policy_memory=0.93, self_play_share=0.75)
"""What such a player still gets wrong, its critic often misjudges too. So it goes more by how the games turn out."""
_FOR_A_LEARNED_MIX = replace(_FOR_A_LEARNED_START, averaged=0.4, least_secret_curiosity=0.0012)
_FOR_A_BROAD_MIX = replace(_FOR_A_LEARNED_MIX, rate=6e-4, self_play_share=0.85)
"""Over many matches each game says little, and with larger steps its luck would undo what the player knows."""
_FOR_FIELDS_ALONE = _Recipe(curiosity=(0.01, 0.002), margin_share=(1, -1), haste=0.01, self_play_share=0.85)
"""Such a network must stray further from its guide, and in a game unknown to us the margin may mislead."""


def _for_secrets(decisions: float) -> _Recipe:
    """It may have to bluff, and a weak opponent would teach it the wrong mix.

    The more decisions a side has in a game, the less hangs on each, and the more all that curiosity and damping cost.
    """
    share = max(1, decisions) ** -0.5
    return replace(
        _FOR_FIELDS_ALONE,
        curiosity=(0.02 * share, 0.003 * share),
        restlessness=min(3, 1 / share),
        self_play_share=0.9,
        damping=0.6 * share,
        averaged=0.6 * share,
    )


@dataclass(frozen=True)
class Syllabus:
    setup: Setup
    """Its first player is the one to start from."""
    sides: Sequence[int]
    opponents: Sequence[Player]
    """Each is as likely as any other."""
    plays_itself: bool
    """It also meets itself, and itself as it was earlier."""
    games: int | None
    seconds: float | None
    """One of these two says when to stop."""
    is_broad: bool = False
    """Its courses range over the whole game."""

    @property
    def start(self) -> Player:
        return self.setup.players[0]

    @property
    def may_need_a_mix(self) -> bool:
        return self.plays_itself and len(self.sides) > 1 and learner_for(self.setup.game).has_secrets


@dataclass(frozen=True)
class Checkpoint:
    steps: int
    seconds: float
    arrays: Arrays


class Trainer:
    def __init__(self, syllabus: Syllabus, courses: Sequence[Course], checkpoint: Checkpoint | None = None) -> None:
        setup, start = syllabus.setup, syllabus.start
        self._syllabus, self._courses, self._learner = syllabus, courses, learner_for(setup.game)
        self._guides = self._policies(replace(start, knowledge=None))
        self._recipe = self._choose_recipe()
        layout, saved = self._learner.layout, checkpoint.arrays if checkpoint else {}
        self.steps, self.seconds = (checkpoint.steps, checkpoint.seconds) if checkpoint else (0, 0.0)
        networks = layout.networks(start.knowledge.arrays) if start.knowledge else layout.untrained(setup.seed)
        self._optimiser = Optimiser(layout, networks, saved)
        damping, averaged = self._recipe.damping, self._recipe.averaged
        self._damper = Damper(layout, self._optimiser.networks, saved, damping, averaged) if averaged else None
        self._selves = [
            layout.networks(arrays)
            for number in range(_EARLIER_SELVES)
            if (arrays := layout.under(f"self-{number}", saved))
        ]
        self._opponents = [self._policies(player) for player in syllabus.opponents]
        self._gradients = [Gradient(layout, self._optimiser.networks) for _ in range(_SHARDS)]
        self._recordings: SimpleQueue[list[Recording]] = SimpleQueue()
        self._runners: dict[int, GameRunner] = {}
        self._won, self._met = 0.0, 0.0

    def _choose_recipe(self) -> _Recipe:
        if self._learner.is_described:
            if not self._syllabus.start.knowledge:
                return _FOR_A_NEW_NETWORK
            if not self._syllabus.may_need_a_mix:
                return _FOR_A_LEARNED_START
            return _FOR_A_BROAD_MIX if self._syllabus.is_broad else _FOR_A_LEARNED_MIX
        if not self._syllabus.may_need_a_mix:
            return _FOR_FIELDS_ALONE
        games = range(_FIRST_GAME - GAMES_A_STEP, _FIRST_GAME)
        rows = GameRunner(self._courses[0].match((self._guides[0], self._guides[1]), games, random.Random(0))).play(
            games
        )
        return _for_secrets(float(np.median(rows["summary"]["decisions"])) / 2)

    def compile(self) -> None:
        Optimiser.compile()
        first, second = self._playing(self._optimiser.networks)
        self._courses[0].match((first, second), range(1), random.Random(0)).entry_points()

    def _policies(self, player: Player) -> list[Policy]:
        setup = self._syllabus.setup
        return [player.policy(setup.game, setup.rules, setup.cards.table, side) for side in range(2)]

    @property
    def games(self) -> int:
        return self.steps * GAMES_A_STEP

    def player(self, name: str) -> Player:
        """Its weights are rounded as a file keeps them, so that the file plays the very games that are measured."""
        networks = self._damper.result(self.steps) if self._damper else self._optimiser.networks
        knowledge = Knowledge(as_stored(self._learner.layout.arrays(networks)))
        return replace(self._syllabus.start, name=name, file=None, knowledge=knowledge)

    def checkpoint(self) -> Checkpoint:
        arrays = {**self._optimiser.state(), **(self._damper.state() if self._damper else {})}
        for number, networks in enumerate(self._selves):
            arrays |= self._learner.layout.arrays(networks, f"self-{number}")
        return Checkpoint(self.steps, self.seconds, arrays)

    def _share_done(self) -> float:
        games, seconds = self._syllabus.games, self._syllabus.seconds
        return self.games / games if games else self.seconds / (seconds or 1)

    def run(self, context: RunContext, progress: Progress, save: Callable[[Checkpoint], None] | None = None) -> None:
        threads = min(_SHARDS, context.executors.thread_count)
        for _ in range(threads):
            self._recordings.put([Recording.new(), Recording.new()])
        started, saved_at, is_whole = time.monotonic() - self.seconds, self.seconds, True
        progress.resume(self._share_done())
        progress.watch(self._known)
        pool = ThreadPoolExecutor(threads, "evenmatch")
        try:
            while (share := self._share_done()) < 1:
                context.stop_if_cancelled()
                results = list(pool.map(self._practise, range(_SHARDS), [share] * _SHARDS))
                is_whole = False
                self._improve(share, results, pool)
                self.seconds, is_whole = time.monotonic() - started, True
                progress.update(self.games, self._syllabus.games or round(self.games / self._share_done()))
                if save and self.seconds - saved_at > _SECONDS_BETWEEN_SAVES:
                    save(self.checkpoint())
                    saved_at = self.seconds
        except BaseException:
            for runner in list(self._runners.values()):
                runner.stop()
            # A step that was cut short would leave the last checkpoint the better one.
            if save and is_whole and self.steps:
                save(self.checkpoint())
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _known(self) -> list[str]:
        return [f"Lately it scores {percent(self._won / self._met)} against its fixed opponents."] if self._met else []

    def _improve(self, share: float, results: Sequence[tuple[float, int]], pool: ThreadPoolExecutor) -> None:
        rate = self._recipe.rate * (1 - share) * min(1, (self.steps + 1) / _WARMING_STEPS)
        self._optimiser.step(self._gradients, rate, pool.map)
        self.steps += 1
        if self._damper:
            self._damper.after_step(self.steps, share)
        self._won = _SCORE_MEMORY * self._won + sum(won for won, _ in results)
        self._met = _SCORE_MEMORY * self._met + sum(met for _, met in results)
        if self._syllabus.plays_itself and self.steps % _STEPS_BETWEEN_SELVES == 0:
            layout = self._learner.layout
            newest = layout.networks(layout.arrays(self._optimiser.networks))
            self._selves = [newest, *self._selves][:_EARLIER_SELVES]

    def _practise(self, shard: int, share: float) -> tuple[float, int]:
        """Adds to the shard's gradient. Returns its points against a fixed opponent, and in how many games."""
        syllabus, number, networks = self._syllabus, self.steps * _SHARDS + shard, self._optimiser.networks
        dice, imitates = random.Random(f"{syllabus.setup.seed} {number}"), self._imitates(share)
        side, recordings = syllabus.sides[shard % len(syllabus.sides)], self._recordings.get()
        policies, learners, is_fixed = self._seats(side, imitates, dice)
        for each in learners:
            policies[each] = self._learner.pupil(self._guides[each], networks, recordings[each], imitates)
        games = range(_FIRST_GAME + number * _GAMES_A_SHARD, _FIRST_GAME + (number + 1) * _GAMES_A_SHARD)
        try:
            match = dice.choice(self._courses).match((policies[0], policies[1]), games, dice)
            self._runners[shard] = GameRunner(match)
            rows = self._runners[shard].play(games)
            # A fixed opponent is easy to foresee, and a mix that leans towards beating it is easy to beat.
            aims = self._recipe.aims(share, imitates, skips_secrets=is_fixed and syllabus.may_need_a_mix)
            # A runner that was stopped gives fewer rows.
            for each in learners if len(rows) == len(games) else ():
                self._gradients[shard].add(recordings[each], rows, each, aims)
        finally:
            self._recordings.put(recordings)
        return (float(SCORE[outcomes_for(rows, side)].sum()), len(rows)) if is_fixed else (0.0, 0)

    def _seats(self, side: int, imitates: bool, dice: random.Random) -> tuple[list[Policy], Sequence[int], bool]:
        """The opponent's policy for each side, the sides that learn, and whether that opponent is a fixed one."""
        chance = dice.random() if self._syllabus.plays_itself else 1.0
        itself = self._recipe.self_play_share
        if imitates or chance < itself:
            return self._playing(self._optimiser.networks), range(2) if imitates else self._syllabus.sides, False
        if chance < itself + _EARLIER_SELF_SHARE and self._selves:
            return self._playing(dice.choice(self._selves)), [side], False
        return list(dice.choice(self._opponents)), [side], True

    def _imitates(self, share: float) -> bool:
        """A new network first copies its guide. Left to stumble, it would lose every game and so learn nothing."""
        start = self._syllabus.start
        is_early = share < _IMITATING_SHARE and self.steps < _MOST_IMITATING_STEPS
        return is_early and start.knowledge is None and start.base != "random"

    def _playing(self, networks: Sequence[Any]) -> list[Policy]:
        return [self._learner.policy(guide, networks, mixes=self._learner.marks_secrets) for guide in self._guides]


def train(
    syllabus: Syllabus,
    courses: Sequence[Course],
    context: RunContext,
    checkpoint: Checkpoint | None = None,
    save: Callable[[Checkpoint], None] | None = None,
) -> Trainer:
    """On this machine's threads even where there is a cluster, since each step needs the weights of the last."""
    trainer = Trainer(syllabus, courses, checkpoint)
    compiling(trainer.compile, syllabus.setup.game, context)
    with context.progress.track("Training") as progress:
        trainer.run(context, progress, save)
    return trainer
