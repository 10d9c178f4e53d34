"""The search for a better list, by racing (successive halving).

It tries many small changes on the same games, keeps the best third, and tests those on more games. A change that
lags halfway through its games is dropped there, so the search plays fewer games than its budget allows.
"""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.experiments.field import Field, in_series
from analysis.experiments.trials import FIRST_SEARCH_GAME, Variant, play_variants, shared_out
from analysis.specs.option_kinds import whole_option
from analysis.specs.options import MOST_GAMES
from analysis.stats.paired import SCORE, outcomes_for
from simcore.cards.building import ListBuilder, builder_for
from simcore.cards.editing import CardPool, Lines
from simcore.contract.cards import Card, Lineup
from simcore.errors import InputError
from simcore.runtime.engine import Rows

_STAGES = 4
_REDUCTION = 3
"""Each stage keeps a third of the candidates, and gives each three times the games."""
_STILL_IN = 1.5
"""Halfway through a stage, as a multiple of those that it will keep."""
_ROUNDS = 12
"""At least, where the budget allows. A round is the stages, and then a final test of each candidate that is left."""
_MOST_CANDIDATES = 162
_FEWEST_CANDIDATES = 9
_FIRST_STAGE_GAMES = (40, 300)
_GAMES_A_SEAT = 40
_FINALISTS = 5
_NEWCOMERS_SHARE = 0.75
_TRIES_A_CANDIDATE = 20
_FINAL_BOUNDS = ((0.0, 2.0), (1.5, 1.5))
"""After each half of a final: the leads, in standard errors, at which a change has lost it and has won it."""
_SWAP_ROUNDS_SHARE, _SWAP_STAGES = 0.6, 3
"""The search for one swap gathers the finalists of its rounds, and then races them against each other."""
_MARGIN_WORTH = 0.05
"""Small beside a win, but it steers a list that never wins, or always does."""
_FORGETTING = 0.1
_BUDGET_IN_ROWS = 100
USUAL_SPENDING = 0.7
"""About this share of a budget is played."""
LEAST_BUDGET = _FEWEST_CANDIDATES * _FIRST_STAGE_GAMES[0] * 12


def read_budget(budget: int | None, games_a_row: int, least: int = LEAST_BUDGET, rows: int = _BUDGET_IN_ROWS) -> int:
    if budget is None:
        return max(least, min(MOST_GAMES, games_a_row * rows))
    return whole_option("budget", budget, least, MOST_GAMES)


@dataclass
class Candidate:
    lineup: Lineup
    leaving: Counter[str]
    coming: Counter[str]
    total: float = 0.0
    variant: Variant | None = None
    """Its games against the field, which are drafted once for all its stages."""


@dataclass
class ListSearch:
    """One search's games all have numbers of their own."""

    context: RunContext
    progress: Progress
    played: int = 0
    allotted: int = 0
    """Of the budget. It counts the games that a change was spared by dropping out."""
    tried: int = 0
    best: Lineup | None = None
    """So far, once a change has been tested."""
    _newcomers: deque[Card] = field(default_factory=deque)

    def numbers(self, games: int, variants: int) -> range:
        self.allotted += games * variants
        return range(FIRST_SEARCH_GAME + self.allotted - games, FIRST_SEARCH_GAME + self.allotted)

    def improve(self, against: Field, start: Lineup, pool: CardPool, budget: int) -> Lineup:
        limit, best = self.allotted + budget, start
        self._newcomers.clear()
        while (size := _round_size(budget, limit - self.allotted, len(against.seats))) is not None:
            candidates = list(islice(self._candidates(against, best, pool, size[0]), size[0]))
            if not candidates:
                break
            self.tried += len(candidates)
            finalists = self._finalists_among(against, candidates, pool, size[1])
            self.best = best = self._finals(against, best, finalists, pool, _final_games(*size))
        return best

    def best_swap(self, against: Field, start: Lineup, pool: CardPool, budget: int) -> Lineup:
        """The list with one line changed, or the list itself if no such change passes its test."""
        limit, finalists = self.allotted + int(budget * _SWAP_ROUNDS_SHARE), dict[object, Candidate]()
        self._newcomers.clear()
        while (size := _round_size(budget, limit - self.allotted, len(against.seats))) is not None:
            candidates = list(islice(self._candidates(against, start, pool, size[0], single=True), size[0]))
            if not candidates:
                break
            self.tried += len(candidates)
            for each in self._finalists_among(against, candidates, pool, size[1]):
                finalists[*each.leaving, "for", *each.coming] = replace(each, total=0.0)
        left, spare = list(finalists.values()), int(budget * (1 - _SWAP_ROUNDS_SHARE)) // (_SWAP_STAGES + 1)
        for _ in range(_SWAP_STAGES):
            if len(left) > 1 and (games := spare // len(left)):
                left = self._ranked(against, left, self.numbers(games, len(left)))[: -(-len(left) // _REDUCTION)]
        self.best = self._finals(against, start, left[:1], pool, max(2, spare // 2))
        return self.best

    def _candidates(
        self, against: Field, best: Lineup, pool: CardPool, count: int, single: bool = False
    ) -> Iterator[Candidate]:
        """Every card that could come in gets its turn before any gets a second."""
        editor, lines = against.editor, Counter(against.editor.lines(best))
        possible, seen = {card.id: card for card in editor.newcomers(best, pool)}, {frozenset(lines.items())}
        builder = builder_for(editor)
        unplayable = _unplayable(builder, best)
        for _ in range(count * _TRIES_A_CANDIDATE):
            if not self._newcomers:
                self._newcomers.extend(pool.shuffled(list(possible.values())))
            try:
                card = self._newcomers.popleft() if possible and pool.dice.random() < _NEWCOMERS_SHARE else None
                draft = editor.bring_in(best, card, pool) if card and card.id in possible else editor.shake(best, pool)
            except InputError:
                continue
            draft = _with_one_change(lines, Counter(draft)) if single else draft
            if (key := frozenset(Counter(draft).items())) not in seen and (
                lineup := _legal(against, draft, best, pool)
            ):
                seen.add(key)
                if not single or _unplayable(builder, lineup) <= unplayable:
                    yield Candidate(lineup, lines - Counter(draft), Counter(draft) - lines)

    def _finalists_among(
        self, against: Field, candidates: list[Candidate], pool: CardPool, games: int
    ) -> list[Candidate]:
        for stage in range(_STAGES):
            kept = max(_finalists(len(candidates)), len(candidates) // _REDUCTION)
            first, second = _halves(self.numbers(games, len(candidates)))
            candidates = self._ranked(against, candidates, first)
            if stage == 0:
                _note_weaknesses(candidates, pool, len(first))
            candidates = self._ranked(against, candidates[: math.ceil(kept * _STILL_IN)], second)[:kept]
            if len(candidates) <= _FINALISTS:
                break
            games *= _REDUCTION
        return candidates[:_FINALISTS]

    def _ranked(self, against: Field, candidates: list[Candidate], games: range) -> list[Candidate]:
        """After these games too, with the best first."""
        scores = self._play(_variants_of(against, candidates), len(candidates), games)
        for candidate, total in zip(candidates, scores.sum(axis=1), strict=True):
            candidate.total += total
        return sorted(candidates, key=lambda each: -each.total)

    def _finals(self, against: Field, best: Lineup, finalists: list[Candidate], pool: CardPool, games: int) -> Lineup:
        """Tries each change on the best list as it then stands, on games that had no part in the change's choice."""
        halves, to_beat = _halves(self.numbers(games, 2 * len(finalists))), list[NDArray[Any]]()
        for candidate in finalists:
            lines = Counter(against.editor.lines(best))
            lineup = _legal(against, list((lines - candidate.leaving + candidate.coming).elements()), best, pool)
            if not (lineup and lines >= candidate.leaving):
                continue
            scores = list[NDArray[Any]]()
            for half, (lost, won) in zip(halves, _FINAL_BOUNDS, strict=True):
                scores.extend(self._scores(against, lineup, half))
                if len(to_beat) < len(scores):
                    to_beat.extend(self._scores(against, best, half))
                gains = np.concatenate(scores) - np.concatenate(to_beat[: len(scores)])
                lead, error = gains.mean(), gains.std() / math.sqrt(len(gains))
                if lead > won * error:
                    best, to_beat = lineup, scores
                if not lost * error < lead <= won * error:
                    break
        return best

    def _scores(self, against: Field, lineup: Lineup, games: range) -> NDArray[Any]:
        return self._play(in_series([replace(against, own=lineup)]), 1, games)

    def _play(self, variants: Iterable[Variant], count: int, games: range) -> NDArray[Any]:
        """The scores, by variant and game."""
        scores = np.zeros((count, len(games)))

        def take(number: int, place: int, rows: Rows, side: int) -> None:
            margins = rows["summary"]["margin"] * (1 - 2 * side)
            scores[number, place : place + len(rows)] = SCORE[outcomes_for(rows, side)] + _MARGIN_WORTH * margins

        play_variants(variants, games, self.context, self.progress, take)
        self.played += scores.size
        return scores


def _variants_of(against: Field, candidates: Sequence[Candidate]) -> Iterator[Variant]:
    new = in_series(replace(against, own=each.lineup) for each in [each for each in candidates if not each.variant])
    for each in candidates:
        each.variant = each.variant or next(new)
        yield each.variant


def _with_one_change(lines: Counter[str], draft: Counter[str]) -> Lines:
    """Only the first of the lines that leave, and the first of those that come."""
    leaving, coming = (Counter(islice(each, 1)) for each in (lines - draft, draft - lines))
    return list((lines - leaving + coming).elements())


def _unplayable(builder: ListBuilder, lineup: Lineup) -> set[str]:
    """The ids of the cards that need one which the list lacks."""
    held = {card.id for card in lineup.cards}
    return {card.id for card in lineup.cards if (needed := builder.needs(card)) and needed.id not in held}


def _halves(games: range) -> list[range]:
    return shared_out(games, [1, 1])


def _legal(against: Field, lines: Lines, like: Lineup, pool: CardPool) -> Lineup | None:
    try:
        lineup = against.editor.build(lines, like)
    except InputError:
        return None
    return lineup if pool.allows(lineup) else None


def _note_weaknesses(candidates: Sequence[Candidate], pool: CardPool, games: int) -> None:
    mean = sum(each.total for each in candidates) / len(candidates)
    for candidate in candidates:
        for line in candidate.leaving:
            old = pool.weakness.get(line, 0.0)
            pool.weakness[line] = old + _FORGETTING * ((candidate.total - mean) / games - old)


def _finalists(candidates: int) -> int:
    return min(_FINALISTS, max(1, candidates // _REDUCTION))


def _final_games(candidates: int, games: int) -> int:
    return max(candidates, _FEWEST_CANDIDATES) * games // (2 * _REDUCTION)


def _round_cost(candidates: int, games: int) -> int:
    """At most: a stage costs no more than the first, or than its fewest candidates."""
    cost, left, each = 0, candidates, games
    for _ in range(_STAGES):
        cost, left, each = cost + left * each, max(_finalists(left), left // _REDUCTION), each * _REDUCTION
        if left <= _FINALISTS:
            break
    return cost + 2 * min(left, _FINALISTS) * _final_games(candidates, games)


def _round_size(budget: int, left: int, seats: int) -> tuple[int, int] | None:
    """The candidates of the next round, and their games in its first stage. None once the budget is spent."""
    allowed, (fewest, most) = min(left, max(LEAST_BUDGET, budget // _ROUNDS)), _FIRST_STAGE_GAMES
    if allowed < budget // _ROUNDS // _REDUCTION and allowed < _round_cost(_MOST_CANDIDATES, most):
        return None
    # Candidates and games grow together, up to where more candidates would only repeat one another.
    games = max(fewest, min(max(most, _GAMES_A_SEAT * seats), int(math.sqrt(allowed))))
    fitting = [
        candidates
        for candidates in range(_FEWEST_CANDIDATES, _MOST_CANDIDATES + 1)
        if _round_cost(candidates, games) <= allowed
    ]
    return (fitting[-1], games) if fitting else None
