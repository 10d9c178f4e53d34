"""The search for a better list, by racing (successive halving).

It tries many small changes on the same games, keeps the best third, and tests those on more games.
"""

import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.experiments.field import Field
from analysis.experiments.trials import FIRST_SEARCH_GAME, play_variants
from analysis.specs.option_kinds import whole_option
from analysis.specs.options import MOST_GAMES
from analysis.stats.paired import SCORE, outcomes_for
from simcore.cards.editing import CardPool, Lines
from simcore.contract.cards import Card, Lineup
from simcore.errors import InputError
from simcore.runtime.engine import Rows

_STAGES = 4
_REDUCTION = 3
"""Each stage keeps a third of the candidates, and gives each three times the games."""
_ROUNDS = 12
"""At least, where the budget allows. A round is the stages, and then a final test of each candidate that is left."""
_MOST_CANDIDATES = 162
_FEWEST_CANDIDATES = 9
_FIRST_STAGE_GAMES = (40, 300)
_GAMES_A_SEAT = 40
_FINALISTS = 5
_NEWCOMERS_SHARE = 0.75
_TRIES_A_CANDIDATE = 20
_SURE = 1.5
"""Standard errors by which a change must win its final."""
_MARGIN_WORTH = 0.05
"""Small beside a win, but it steers a list that never wins, or always does."""
_FORGETTING = 0.1
_BUDGET_IN_ROWS = 100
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


@dataclass
class ListSearch:
    """One search's games all have numbers of their own."""

    context: RunContext
    progress: Progress
    played: int = 0
    tried: int = 0
    best: Lineup | None = None
    """So far, once a change has been tested."""
    _newcomers: deque[Card] = field(default_factory=deque)

    def numbers(self, games: int, variants: int) -> range:
        self.played += games * variants
        return range(FIRST_SEARCH_GAME + self.played - games, FIRST_SEARCH_GAME + self.played)

    def improve(self, against: Field, start: Lineup, pool: CardPool, budget: int) -> Lineup:
        limit, best = self.played + budget, start
        self._newcomers.clear()
        while (size := _round_size(budget, limit - self.played, len(against.seats))) is not None:
            candidates = list(islice(self._candidates(against, best, pool, size[0]), size[0]))
            if not candidates:
                break
            self.tried += len(candidates)
            for candidate in self._finalists_among(against, candidates, pool, size[1]):
                self.best = best = self._final(against, best, candidate, pool, _final_games(*size))
        return best

    def _candidates(self, against: Field, best: Lineup, pool: CardPool, count: int) -> Iterator[Candidate]:
        """Every card that could come in gets its turn before any gets a second."""
        editor, lines = against.editor, Counter(against.editor.lines(best))
        possible, seen = {card.id: card for card in editor.newcomers(best, pool)}, {frozenset(lines.items())}
        for _ in range(count * _TRIES_A_CANDIDATE):
            if not self._newcomers:
                self._newcomers.extend(pool.shuffled(list(possible.values())))
            try:
                card = self._newcomers.popleft() if possible and pool.dice.random() < _NEWCOMERS_SHARE else None
                draft = editor.bring_in(best, card, pool) if card and card.id in possible else editor.shake(best, pool)
            except InputError:
                continue
            if (key := frozenset(Counter(draft).items())) not in seen and (
                lineup := _legal(against, draft, best, pool)
            ):
                seen.add(key)
                yield Candidate(lineup, lines - Counter(draft), Counter(draft) - lines)

    def _finalists_among(
        self, against: Field, candidates: list[Candidate], pool: CardPool, games: int
    ) -> list[Candidate]:
        for stage in range(_STAGES):

            def take(number: int, _place: int, rows: Rows, side: int, candidates: list[Candidate] = candidates) -> None:
                # In whole millionths, so that the sum does not depend on where the chunks end.
                margins = np.rint(rows["summary"]["margin"].astype(float) * (1 - 2 * side) * _MARGIN_WORTH * 10**6)
                candidates[number].total += float(10**6 * SCORE[outcomes_for(rows, side)].sum() + margins.sum())

            variants = (against.variant(each.lineup) for each in candidates)
            play_variants(variants, self.numbers(games, len(candidates)), self.context, self.progress, take)
            if stage == 0:
                _note_weaknesses(candidates, pool, games)
            candidates = sorted(candidates, key=lambda each: -each.total)[
                : max(_finalists(len(candidates)), len(candidates) // _REDUCTION)
            ]
            if len(candidates) <= _FINALISTS:
                break
            games *= _REDUCTION
        return candidates[:_FINALISTS]

    def _final(self, against: Field, best: Lineup, candidate: Candidate, pool: CardPool, games: int) -> Lineup:
        """Tries the candidate's change on the best list as it now stands, on games that had no part in its choice."""
        lines = Counter(against.editor.lines(best))
        lineup = _legal(against, list((lines - candidate.leaving + candidate.coming).elements()), best, pool)
        if not (lineup and lines >= candidate.leaving):
            return best
        totals, numbers = np.zeros((2, games)), self.numbers(games, 2)

        def take(number: int, place: int, rows: Rows, side: int) -> None:
            margins = rows["summary"]["margin"] * (1 - 2 * side)
            totals[number, place : place + len(rows)] = SCORE[outcomes_for(rows, side)] + _MARGIN_WORTH * margins

        play_variants([against.variant(best), against.variant(lineup)], numbers, self.context, self.progress, take)
        gains = totals[1] - totals[0]
        return lineup if gains.mean() > _SURE * gains.std() / math.sqrt(games) else best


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
