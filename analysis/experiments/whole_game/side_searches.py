"""One side's searches for answers: which of them get the games, and when one makes way for a fresh start."""

import random
from collections.abc import Mapping, Sequence

from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.mixes import Mix
from analysis.experiments.whole_game.racing import Trial
from analysis.experiments.whole_game.responses import ResponseSearch
from analysis.experiments.whole_game.starts import best_of_the_mix, restarting_list, starting_lists
from analysis.experiments.whole_game.survey import Survey
from simcore.cards.building import ListBuilder
from simcore.contract.cards import Lineup

_SEARCHES = 3
_EVEN_ROUNDS = 2
"""After these, the searches that lead get most of the games."""
_LAGGARD_S_SHARE = 0.3
_CHOOSING_SHARE, _RESTART_S_SHARE = 0.12, 1.3
"""Of a round's games, for choosing a list to restart from; and that search's games, to each one of a leader's."""
_GAMES_A_CARD_TO_RESTART = 150
"""With fewer in a round, a new search could not catch up with the others."""


def games_to_restart(survey: Survey) -> int:
    """In one side's round. It is 0 where there are no restarts, since a search for each faction spreads them out."""
    return 0 if survey.builder.factions() else _GAMES_A_CARD_TO_RESTART * len(survey.cards)


class SideSearches:
    def __init__(self, side: int, player: PairPlayer, dice: random.Random) -> None:
        self._side, self._player, self._dice = side, player, dice
        self._searches, self._rounds = list[ResponseSearch](), 0

    @property
    def lists(self) -> list[Lineup]:
        return [search.best for search in self._searches]

    def start(self, survey: Survey, known: Sequence[Lineup], earlier: Sequence[Lineup], games: int) -> list[Lineup]:
        """Returns the lists that the ratings propose. All searches but one start from `earlier` lists, if any."""
        proposed = starting_lists(survey, self._side, known, _SEARCHES, games, self._player, self._dice)
        taken = self._dice.sample(list(earlier), min(len(earlier), _SEARCHES - 1))
        starts = [*taken, *proposed[: len(proposed) - len(taken)]]
        self._searches = [ResponseSearch(survey.builder, each, self._side, self._dice) for each in starts]
        self._rounds = 0
        return proposed

    def carry_over(self, builder: ListBuilder) -> None:
        self._searches = [search for search in self._searches if search.carry_over(builder)]

    def note_scores(self, scores: Mapping[int, float]) -> None:
        """They are by the identity of a list, against the other side's mix."""
        for search in self._searches:
            search.standing = scores.get(id(search.best), search.standing)

    def respond(self, survey: Survey, mixes: Sequence[Mix], games: int, is_wide: bool) -> None:
        """A round of at most that many games. Where the mixes are wide, every other restart is from a list of one."""
        weights = self._weights()
        if self._rounds and 0 < games_to_restart(survey) <= games:
            choosing = int(games * _CHOOSING_SHARE)
            self._restart(survey, mixes, choosing, is_wide and self._rounds % 2 == 0)
            weights, games = [*[1.0] * (len(self._searches) - 1), _RESTART_S_SHARE], games - choosing
        for search, weight in zip(self._searches, weights, strict=True):
            search.improve(survey.setup, survey.worths, mixes, int(games * weight / sum(weights)), self._player)
        self._rounds += 1

    def _weights(self) -> list[float]:
        ranked = sorted(self._searches, key=lambda search: -search.standing)
        leaders = ranked[: (len(ranked) + 1) // 2] if self._rounds >= _EVEN_ROUNDS else ranked
        return [1 if search in leaders else _LAGGARD_S_SHARE for search in self._searches]

    def _restart(self, survey: Survey, mixes: Sequence[Mix], games: int, from_the_mix: bool) -> None:
        """A search soon keeps to one kind of list. The newest is spared, since it has had only one round."""
        if len(self._searches) >= _SEARCHES:
            self._searches.remove(min(self._searches[:-1], key=lambda search: search.standing))
        trial = Trial(survey.setup, survey.builder, self._side, mixes[1 - self._side], self._player, self._dice)
        start = (best_of_the_mix if from_the_mix else restarting_list)(survey, mixes[self._side], trial, games)
        self._searches.append(ResponseSearch(survey.builder, start, self._side, self._dice))
