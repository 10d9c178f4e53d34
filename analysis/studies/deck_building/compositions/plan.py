import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from analysis.display.wording import interval_of, rate_of
from analysis.execution.context import RunContext
from analysis.experiments.field import Field, read_field
from analysis.experiments.many_lists import ManyLists
from analysis.experiments.trials import FIRST_SEARCH_GAME, games_a_row
from analysis.specs.setup import prepare_unseated
from analysis.stats.paired import mean_points
from analysis.studies.deck_building.compositions.finding import CompositionsFinding, Mix
from analysis.studies.deck_building.compositions.options import Options
from analysis.studies.plan import StudyPlan, Workload
from simcore.cards.editing import Dimension
from simcore.contract.cards import Lineup
from simcore.errors import InputError, Problems, fold, quoted, unknown
from simcore.players.player import Player

_USUAL_SAMPLES = 300
_LISTS_IN_ALL = 1800
_FEWEST_A_LIST = 10
_SECONDS_A_ROW = 4
_SECONDS_IN_ALL = 24
_REFIT_SHARE = 0.25
"""Of a row's games, for each setting tried."""
_TRIES = 20
_AS_GIVEN = "the policy's own"


class Plan(StudyPlan[CompositionsFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        against = read_field(*prepare_unseated(options), options.shares)
        self._against, self._dimension = against, _dimension(against, options.by)
        rows = len(options.mix or self._dimension.mixes)
        games = games_a_row(against.base, options.games, min(_SECONDS_A_ROW, _SECONDS_IN_ALL / rows))
        samples = options.samples or max(2, min(_USUAL_SAMPLES, _LISTS_IN_ALL // rows, games // _FEWEST_A_LIST))
        if games < samples:
            raise InputError(f"--games: {games} is fewer than the {samples} lists of a mix")
        self._games, self._samples = games, samples
        # The lists that are drawn now, to check the mixes, are the ones that will be played.
        self._draw = lru_cache(_LISTS_IN_ALL)(partial(_drawn, against, self._dimension))
        self._mixes, self._impossible = _possible(self._draw, self._dimension, options.mix, samples)
        player = against.base.players[0]
        refits = against.editor.refits if player.base == "default" and not player.knowledge else {}
        self._players = {_AS_GIVEN: player} | {name: player.with_weights(values) for name, values in refits.items()}
        refit_games = max(samples, int(games * _REFIT_SHARE)) if refits else 0
        self._fitting = range(FIRST_SEARCH_GAME, FIRST_SEARCH_GAME + refit_games)
        self._total = len(self._mixes) * (games + refit_games * len(self._players)) + games
        self.workload = Workload(against.setup(), self._total, with_all_lists=against.everyone())

    def run(self, context: RunContext) -> CompositionsFinding:
        against, players, games, samples = self._against, self._players, self._games, self._samples
        with context.progress.track("Playing the mixes", self._total) as shown:

            def sample_of(mix: str, numbers: range) -> ManyLists:
                return ManyLists(against, [self._draw(mix, number) for number in numbers], context, shown)

            results: list[Mix] = []
            shown.watch(lambda: [_in_short(self._dimension, each) for each in results])
            for name in self._mixes:
                sample = sample_of(name, range(samples))
                refit = _best_player(sample, players, self._fitting) if self._fitting else None
                results.append(Mix(name, sample.counts([players[refit or _AS_GIVEN]], range(games))[0], refit))
            best = max(results, key=lambda each: mean_points(each.counts.sum(axis=0)))
            sample = sample_of(best.name, range(samples, 2 * samples))
            fresh = replace(best, counts=sample.counts([players[best.refit or _AS_GIVEN]], range(games, 2 * games))[0])
        return CompositionsFinding(against, self._dimension, results, fresh, self._impossible)


def _in_short(dimension: Dimension, mix: Mix) -> str:
    return f"Lists with {dimension.words.format(mix.name)} win {rate_of(mix.share)} ({interval_of(mix.share)})."


def _best_player(sample: ManyLists, players: Mapping[str, Player], games: range) -> str:
    scores = [mean_points(counts.sum(axis=0)) for counts in sample.counts(list(players.values()), games)]
    return list(players)[scores.index(max(scores))]


def _dimension(against: Field, by: str | None) -> Dimension:
    dimensions = against.editor.dimensions(against.own)
    found = next((each for name, each in dimensions.items() if by is None or fold(name) == fold(by)), None)
    if found is None:
        raise InputError(f"--by: {unknown('kind of mix', str(by), dimensions)}")
    return found


def _drawn(against: Field, dimension: Dimension, mix: str, number: int) -> Lineup:
    """List number N of every mix comes from the same dice, so that the mixes are compared on like lists."""

    def attempt(tries: int) -> Lineup:
        lines = dimension.sample(mix, random.Random(f"{against.base.seed} {number} {tries}"))
        return against.editor.build(lines, against.own)

    for tries in range(_TRIES - 1):
        with suppress(InputError):
            return attempt(tries)
    return attempt(_TRIES - 1)


def _possible(
    draw: Callable[[str, int], Lineup], dimension: Dimension, given: Sequence[str], size: int
) -> tuple[list[str], list[str]]:
    """The mixes to play, and why any of the usual ones cannot be. One that the user gave is refused."""
    mixes, problems = [], Problems()
    for name in dict.fromkeys(given or dimension.mixes):
        with problems.at(f"--mix {quoted(name)}" if given else f"for {name}"):
            for number in range(size):
                draw(name, number)
            mixes.append(name)
    if given or not mixes:
        problems.raise_any()
    return mixes, problems
