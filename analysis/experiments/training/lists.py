"""Lists to practise on: random ones, well-made ones, and strong ones that are bred from those."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from analysis.execution.context import RunContext
from analysis.execution.playing import play_matches, seated
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.trials import FIRST_SEARCH_GAME
from analysis.experiments.whole_game.random_lists import RandomLists
from analysis.experiments.whole_game.survey import Survey
from analysis.specs.setup import Setup
from analysis.stats.paired import HALVES, outcomes_for
from simcore.cards.editing import CardPool, Lines
from simcore.contract.cards import Lineup
from simcore.errors import InputError
from simcore.runtime.assembly import Series
from simcore.runtime.engine import Rows

_POPULATION = 300
_GENERATIONS = 12
_MEETINGS, _GAMES_A_MEETING = 6, 4
_EDITS = 2
_RATING_GAMES, _LEANINGS = 200_000, (1, 2, 3)
_BY_RATINGS_ALONE_SHARE = 0.1
"""Of the well-made lists."""
_ATTEMPTS = 100


class ListMaker:
    def __init__(self, setup: Setup, dice: random.Random) -> None:
        self._setup, self._editor, self._dice = setup, setup.editor(), dice
        self._favours = [dict[str, float]()]
        self._of_good_cards: RandomLists | None = None

    def at_random(self, side: int) -> Lineup:
        return self._legal(self._editor.at_random, side)

    def rate_cards(self, context: RunContext) -> None:
        """From then on, well-made lists lean to the cards that did well."""
        with context.progress.track("Rating the cards", _RATING_GAMES) as shown:
            worths = Survey(self._setup, _RATING_GAMES, PairPlayer(context, shown)).worths
        self._favours = [worths.favour(leaning) for leaning in _LEANINGS]
        self._of_good_cards = RandomLists(self._setup, self._favours[-1])

    def well_made(self, side: int) -> Lineup:
        if self._of_good_cards and self._dice.random() < _BY_RATINGS_ALONE_SHARE:
            return self._of_good_cards.drawn(side, self._dice)
        return self._legal(lambda like, dice: self._editor.well_made(like, dice.choice(self._favours), dice), side)

    def _legal(self, draft: Callable[[Lineup, random.Random], Lines], side: int) -> Lineup:
        like = self._setup.lineups[side]
        for _ in range(_ATTEMPTS):
            with suppress(InputError):
                return self._editor.build(draft(like, self._dice), like)
        raise InputError(f"--broad: no random {self._setup.game.list_word} is legal with these cards and rules")

    def _edited(self, lineup: Lineup) -> Lineup:
        editor, pool = self._editor, CardPool(self._editor.stock(lineup, None), Counter(), self._dice)
        for _ in range(_EDITS):
            newcomers = editor.newcomers(lineup, pool)
            with suppress(InputError):
                if newcomers:
                    lineup = editor.build(editor.bring_in(lineup, self._dice.choice(newcomers), pool), lineup)
        return lineup

    def strong(self, context: RunContext) -> list[list[Lineup]]:
        """By side. In each generation the better half survives and has a child. All the children are returned."""
        living = [[self.well_made(side) for _ in range(_POPULATION)] for side in range(2)]
        bred: list[list[Lineup]] = [[], []]
        with context.progress.track(
            "Breeding lists", _GENERATIONS * _POPULATION * _MEETINGS * _GAMES_A_MEETING
        ) as shown:
            for generation in range(_GENERATIONS):
                scores = self._scores(living, generation, context)
                for side in range(2):
                    kept = [
                        living[side][place] for place in np.argsort(-scores[side], kind="stable")[: _POPULATION // 2]
                    ]
                    living[side] = kept + [self._edited(lineup) for lineup in kept]
                    bred[side] += living[side][len(kept) :]
                shown.advance(_POPULATION * _MEETINGS * _GAMES_A_MEETING)
        return bred

    def _scores(self, living: Sequence[Sequence[Lineup]], generation: int, context: RunContext) -> NDArray[np.float64]:
        """By side and list. A list is credited with what it won beyond what the others won against its opponents."""
        setup = self._setup
        firsts = np.tile(np.arange(_POPULATION), _MEETINGS)
        seconds = np.concatenate([self._dice.sample(range(_POPULATION), _POPULATION) for _ in range(_MEETINGS)])
        pairs = [(living[0][first], living[1][second]) for first, second in zip(firsts, seconds, strict=True)]
        size = len(pairs) * _GAMES_A_MEETING
        games = range(FIRST_SEARCH_GAME + generation * size, FIRST_SEARCH_GAME + (generation + 1) * size)
        series = Series(setup.game.drafts(pairs, setup.rules), np.array(games[::_GAMES_A_MEETING]) + _GAMES_A_MEETING)
        chunks: list[Rows] = []
        match = seated(setup, series=series)
        play_matches([(match, games)], lambda _, rows: chunks.append(HALVES[outcomes_for(rows, 0)]), context)
        won = np.concatenate(chunks).reshape(len(pairs), -1).mean(axis=1)
        first_s, second_s = np.bincount(firsts, won) / _MEETINGS, np.bincount(seconds, won) / _MEETINGS
        return np.array([np.bincount(firsts, won - second_s[seconds]), np.bincount(seconds, first_s[firsts] - won)])
