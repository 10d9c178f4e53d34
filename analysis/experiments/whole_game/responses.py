"""The search for the best response to a mix of lists.

Each step plays many lists that differ from the present one by a few edits, so that every game tells about several
edits at once. A model of the lists' traits picks which edits to try (Thompson sampling), and which to keep.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import starmap

import numpy as np

from analysis.experiments.meetings import Pair
from analysis.experiments.pairs import PairPlayer, PairResults, games_a_pair
from analysis.experiments.whole_game.edits import Copies, Edit, counted, listed, with_edits
from analysis.experiments.whole_game.mixes import Mix, rebuilt
from analysis.experiments.whole_game.racing import MEETINGS, Trial
from analysis.experiments.whole_game.survey import Worths
from analysis.experiments.whole_game.trait_model import Changes, TraitModel
from analysis.specs.setup import Setup
from simcore.cards.building import ListBuilder, Trait
from simcore.cards.editing import CardPool
from simcore.contract.cards import Card, Lineup
from simcore.errors import InputError

_LISTS_A_STEP, _FEWEST_LISTS = 96, 12
_PAIRS_A_LIST = 3
"""A list plays at least the games of this many pairs, since it takes a while to make."""
_LISTS_FORGONE = 10
"""A small step has so many fewer, which pays for the time that its edits and its model take."""
_FEW_STEPS, _STEPS_A_RACE, _MOST_RACES = 2, 4, 8
_RACE_SHARE, _FINALISTS = 0.25, 2
_NEW_EDITS_A_LIST, _FEWEST_NEW_EDITS, _MOST_NEW_EDITS = 3, 110, 160
"""In a step. With fewer edits, or fewer lists to try them, a short search ends some points weaker."""
_KEPT_SHARE = 0.5
"""A step hands on this many of its edits, for each new one."""
_NEWCOMERS_SHARE, _FASHION_SHARE = 0.7, 0.25
_CARDS_COMPARED = 3
_EDITS_A_LIST, _FEWEST_EDITS_A_STEP = 5, 2
_LINES_AN_EDIT = 3
_SKIPPED, _UNEDITED = 0.25, 0.15
_CAUTION, _LEAST_CAUTION = 0.6, 0.3
"""An edit is kept once it seems to gain this many standard deviations. Small steps need the second, or they stall."""
_LEAST_CLOSENESS = 0.1
_LOCAL_GAIN = 1.5
"""A card tells more in a close match than in the survey's, many of which are lopsided."""
_CARD_DOUBT, _DETAIL_DOUBT = 0.8, 0.4
"""As shares of how much the cards of a role differ."""
_LEAST_DOUBT = 0.004
_FADING, _KEPT_AFTER_A_PATCH = 0.93, 0.5
_DRIFT = 0.35
"""How far a trait's worth may move when the opponents change, as a share of the first doubt about it."""
_SMALL_POOL, _OPEN_DOUBT = 24, 0.2
"""So few cards are soon all tried afresh, so what they did against other opponents is taken only as a faint hint."""
_LISTS_A_CARD, _FEWEST_GAMES_A_LIST = 4, 400
"""In a small pool, a step has the lists to try every card, as far as each still gets that many games."""
_TRAITS_A_LIST, _FEWEST_TRAITS, _MOST_TRAITS = 8, 250, 700
"""That the model keeps, for each list of a step. Small steps could not tell more apart, and each one slows it."""
_LEAST_VARIANCE = 0.01
_UNEXPLAINED = 0.02
"""The standard deviation of what a list's traits do not explain."""


class ResponseSearch:
    """One list, and what has been learned about the lists near it. It stays within its main faction."""

    _worths: Worths
    _in_fashion: set[str]
    """The ids of the cards in its own side's mix."""

    def __init__(self, builder: ListBuilder, start: Lineup, side: int, dice: random.Random) -> None:
        self.best, self.side, self._builder, self._dice = start, side, builder, dice
        self.standing = 0.0
        """Its list's score when that was last measured."""
        self._faction, self._model, self._edits = builder.main_faction(start), TraitModel(self._prior), list[Edit]()
        self._noise = np.random.default_rng(dice.getrandbits(63))

    def carry_over(self, builder: ListBuilder) -> bool:
        """To other cards or rules. Returns whether its list is still legal."""
        self._builder, best = builder, rebuilt(builder.editor, self.best)
        self.best = best or self.best
        self._model.fade(_KEPT_AFTER_A_PATCH)
        return best is not None

    @property
    def _has_a_small_pool(self) -> bool:
        return len(self._builder.cards) <= _SMALL_POOL

    def _prior(self, trait: Trait) -> tuple[float, float]:
        card, detail = trait
        spread = _LOCAL_GAIN * self._worths.spread(card) * (_DETAIL_DOUBT if detail else _CARD_DOUBT)
        return 0.0 if detail else _LOCAL_GAIN * self._worths.value(card), max(_LEAST_DOUBT, spread)

    def improve(self, setup: Setup, worths: Worths, mixes: Sequence[Mix], games: int, player: PairPlayer) -> None:
        """It plays at most `games`. `worths` is what it expects of a card that it has not tried."""
        self._worths = worths
        self._in_fashion = {card.id for lineup, _ in mixes[self.side] for card in lineup.cards}
        if self._has_a_small_pool:
            self._model = TraitModel(lambda trait: (self._prior(trait)[0], _OPEN_DOUBT))
        self._model.drift(_DRIFT)
        trial = Trial(setup, self._builder, self.side, mixes[1 - self.side], player, self._dice)
        least = max(MEETINGS, _PAIRS_A_LIST * games_a_pair(setup))
        usual = least * _LISTS_A_STEP * _STEPS_A_RACE / (1 - _RACE_SHARE)
        races = min(_MOST_RACES, max(1, round(games / usual)))
        for _ in range(races):
            self._step_and_race(trial, games // races, least)

    def _step_and_race(self, trial: Trial, budget: int, least: int) -> None:
        """A few steps, and a race among the lists that they led to. Edits that each help may do harm together."""
        games, reached = int(budget * (1 - _RACE_SHARE)), [self.best]
        steps = min(
            _STEPS_A_RACE, max(1, games // (least * _LISTS_A_STEP), min(_FEW_STEPS, games // least // _FEWEST_LISTS))
        )
        lists = min(_LISTS_A_STEP, max(_FEWEST_LISTS, games // steps // least - _LISTS_FORGONE))
        if self._has_a_small_pool:
            lists = max(lists, min(_LISTS_A_CARD * len(self._builder.cards), games // steps // _FEWEST_GAMES_A_LIST))
        if each := games // steps // lists // MEETINGS:
            for _ in range(steps):
                self._step(trial, games // steps // each // MEETINGS, each)
                reached += [] if self.best is reached[-1] else [self.best]
        (self.best,) = trial.winners(reached[::-1], (_FINALISTS, 1), budget - games)

    def _step(self, trial: Trial, count: int, games: int) -> None:
        lines = counted(self._builder.editor.lines(self.best))
        new_edits = min(max(_FEWEST_NEW_EDITS, _NEW_EDITS_A_LIST * count), _MOST_NEW_EDITS)
        edits = self._candidates(lines, new_edits)
        if not edits:
            return
        changes = Changes([self._change(lines, edit) for edit in edits])
        ranked = np.argsort(-self._model.guesses(changes, count, self._noise))[:, : 4 * _EDITS_A_LIST].tolist()
        opponents = trial.opponents(MEETINGS)
        tried, most = list[dict[Trait, int]](), max(1, min(_EDITS_A_LIST, sum(lines.values()) // _LINES_AN_EDIT))

        def pairs(block: Sequence[Sequence[int]]) -> Iterator[Pair]:
            for order in block:
                # An edit that every list had could not be told from the list itself.
                some = [edits[place] for place in order[:most] if self._dice.random() > _SKIPPED]
                spare = [edits[place] for place in order[most:]] if some or most > 1 else []
                # Without the list itself among them, an edit that did less harm than the others would seem to gain.
                lineup = self._edited(lines, [*some, *spare], most if self._dice.random() > _UNEDITED else 0)
                tried.append(self._change(lines, Edit.between(lines, self._builder.editor.lines(lineup))))
                yield from trial.pairs(lineup, opponents)

        # The lists at the same place in each block meet the same luck, so less of it is in their differences.
        size = max(1, round(count / _FEWEST_LISTS))
        blocks = ((trial.setup, pairs(ranked[start : start + size])) for start in range(0, count, size))
        self._learn(trial, tried, PairResults.joined(trial.player.play_alike(blocks, games)), size, games)
        self._model.keep_best_known(min(max(_FEWEST_TRAITS, _TRAITS_A_LIST * count), _MOST_TRAITS))
        gains, errors = self._model.gains(changes)
        sure = gains - max(_LEAST_CAUTION, _CAUTION * count / _LISTS_A_STEP) * errors
        kept = [edits[place] for place in np.argsort(-sure).tolist() if sure[place] > 0]
        self.best = self._edited(lines, kept, max(_FEWEST_EDITS_A_STEP, most - 1))
        self._edits = [edits[place] for place in np.argsort(-gains - errors)[: int(_KEPT_SHARE * new_edits)].tolist()]

    def _learn(
        self, trial: Trial, tried: Sequence[dict[Trait, int]], results: PairResults, size: int, games: int
    ) -> None:
        """The lists were played in blocks of that size."""
        # Edits move a lopsided match less, and would otherwise all seem to do nothing. This is the logistic's slope.
        closeness = max(_LEAST_CLOSENESS, 4 * (rate := float(results.scores.mean())) * (1 - rate))
        scores = trial.scores(results, games).reshape(-1, MEETINGS) / closeness
        alike = [scores[place::size] for place in range(size)]
        spreads = [(each - each.mean(axis=0)).var(axis=1, ddof=1).sum() / (len(each) - 1) for each in alike]
        luck = max(_LEAST_VARIANCE / games, float(np.mean(spreads)))
        groups = [(tried[place::size], each.mean(axis=1)) for place, each in enumerate(alike)]
        self._model.fade(_FADING)
        self._model.learn(groups, luck / MEETINGS + _UNEXPLAINED**2)

    def _change(self, before: Copies, edit: Edit) -> dict[Trait, int]:
        """In the traits."""
        traits, trait_change = dict[Trait, int](), self._builder.trait_change
        for sign, lines in ((1, edit.coming), (-1, edit.leaving)):
            for line, copies in lines.items():
                for trait, more in trait_change(line, before.get(line, 0), sign * copies):
                    traits[trait] = traits.get(trait, 0) + more
        return traits if all(traits.values()) else {trait: more for trait, more in traits.items() if more}

    def _edited(self, lines: Copies, edits: Sequence[Edit], most: int) -> Lineup:
        """With the first of the edits that go together. Reading a list is slow, so at first only the whole is read."""
        legal = list[Lineup]()

        def is_legal(edited: Copies) -> bool:
            if lineup := self._builder.editor.read_if_legal(listed(edited), self.best):
                legal.append(lineup)
            return lineup is not None

        if (whole := with_edits(lines, edits, most, self._may_take)) is not lines and not is_legal(whole):
            with_edits(lines, edits, most, lambda edit, edited: self._may_take(edit, edited) and is_legal(edited))
        return self._builder.editor.aligned(legal[-1], self.best) if legal else self.best

    def _may_take(self, edit: Edit, edited: Copies) -> bool:
        builder, faction = self._builder, self._faction
        return builder.has_room(edited, edit.coming) and (faction is None or builder.main_faction_in(edited) == faction)

    def _candidates(self, lines: Copies, new_edits: int) -> list[Edit]:
        """The most promising of the last step's edits, and new ones that bring in promising cards for weak ones."""
        editor, dice, belief = self._builder.editor, self._dice, self._model.belief
        pool = CardPool(editor.stock(self.best, None), Counter(), dice)
        newcomers = editor.newcomers(self.best, pool)
        fashionable = [card for card in newcomers if card.id in self._in_fashion] or newcomers
        edits = [edit for edit in self._edits if edit.fits(lines)]
        beliefs = {line: [belief(trait) for trait, _ in self._builder.trait_change(line, 0, 1)] for line in lines}
        for _ in range(min(new_edits, 4 * len(lines) * len(newcomers))):
            with suppress(InputError):
                if not edits or len(edits) % _FEWEST_LISTS == 0:
                    pool.weakness = {line: -sum(starmap(dice.gauss, each)) for line, each in beliefs.items()}
                if newcomers and dice.random() < _NEWCOMERS_SHARE:
                    cards = fashionable if dice.random() < _FASHION_SHARE else newcomers
                    card = max(dice.choices(cards, k=_CARDS_COMPARED), key=self._guess)
                    draft = editor.bring_in(self.best, card, pool)
                else:
                    draft = editor.shake(self.best, pool)
                edits.append(Edit.between(lines, draft))
        distinct = {(frozenset(edit.leaving.items()), frozenset(edit.coming.items())): edit for edit in edits}
        return [edit for edit in distinct.values() if edit.leaving or edit.coming]

    def _guess(self, card: Card) -> float:
        return self._dice.gauss(*self._model.belief((card.id, "")))
