"""Rates every card by a survey, and confirms the extremes and the best pairs on fresh games."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from statistics import median

import numpy as np

from analysis.execution.context import RunContext
from analysis.experiments.pairs import PairPlayer
from analysis.experiments.whole_game.survey import Survey
from analysis.experiments.whole_game.swaps import Swaps
from analysis.specs.setup import Setup
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import Estimate, corrected
from simcore.contract.cards import Card

_SURVEY_SHARE, _SWAPS_SHARE = 0.72, 0.16
"""The rest is for pairs."""
MOST_TOO_STRONG, _WEAKEST_TESTED, _PAIRS_TESTED = 10, 4, 5
_SMALLEST_CLASS = 3
_FEWEST_TOGETHER = 8
_WORTH_TESTING = 2.5
"""In standard errors."""


@dataclass(eq=False)
class Rating:
    card: Card
    set_size: int
    worth: Estimate | None
    typical: float = 0.0
    """The median worth in its class, or what makes up for a weak card that it needs. It is at least 0."""
    par: float = 0.0
    """Where cards have a price: what one of its price is worth. It is then the typical worth too."""
    is_over_its_shipped_self: bool = False
    never_played: bool = False
    swap: Estimate | None = None

    @property
    def of_a_set(self) -> float:
        return self.set_size * self.worth.value if self.worth else 0.0

    def stands_out(self, worth: Estimate | None, tolerance: float) -> bool:
        return bool(worth and worth.low > self.typical and self.set_size * (worth.value - self.typical) > tolerance)


@dataclass(frozen=True)
class Synergy:
    cards: tuple[Card, Card]
    extra: Estimate


@dataclass
class Ratings:
    survey: Survey
    tolerance: float
    all: list[Rating]
    """The best first."""
    too_strong: list[Rating] = field(default_factory=list)
    unconfirmed: list[Rating] = field(default_factory=list)
    """Those that seem too strong, and were not tested or did not pass."""
    too_weak: list[Rating] = field(default_factory=list)
    synergies: list[Synergy] = field(default_factory=list)
    """All that were tested."""
    games: int = 0


def rate_cards(setup: Setup, budget: int, most_games: int, tolerance: float, context: RunContext) -> Ratings:
    with context.progress.track("Rating the cards", budget) as shown:
        player = PairPlayer(context, shown)
        survey = Survey(setup, int(budget * _SURVEY_SHARE), player, parts_tied_cards=True)
        ratings, swaps = ratings_of(survey, tolerance), Swaps(survey, player)
        shown.watch(lambda: [f"The card rated highest is {each.card.name}." for each in ratings.all[:1]])
        confirm_extremes(ratings, swaps, int(budget * _SWAPS_SHARE), most_games, _WEAKEST_TESTED)
        pairs = list(_promising_pairs(survey))
        for pair in pairs:
            games = min(most_games, int(budget * (1 - _SURVEY_SHARE - _SWAPS_SHARE)) // len(pairs))
            if extra := swaps.together(*pair, games, corrected(CONFIDENCE, len(pairs))):
                ratings.synergies.append(Synergy(pair, extra))
    ratings.synergies.sort(key=lambda each: -each.extra.value)
    ratings.games = player.played
    return ratings


def ratings_of(survey: Survey, tolerance: float) -> Ratings:
    table, class_column = survey.setup.cards.table, survey.setup.game.class_column
    ratings = [Rating(card, survey.builder.set_size(card), survey.worths.of(card)) for card in table]
    classes, never_played = defaultdict[str, list[float]](list), survey.never_played()
    for each in ratings:
        classes[each.card[class_column]] += [each.worth.value] if each.worth else []
    for each in ratings:
        worths = classes[each.card[class_column]]
        each.typical = max(0.0, median(worths)) if len(worths) >= _SMALLEST_CLASS else 0.0
        if partner := survey.builder.needs(each.card):
            each.typical = max(each.typical, -survey.worths.value(partner.id) / each.set_size)
        each.never_played = each.card.id in never_played
    _set_par([each for each in ratings if each.worth], survey)
    return Ratings(survey, tolerance, _best_first(ratings))


def _set_par(ratings: Sequence[Rating], survey: Survey) -> None:
    """By Theil and Sen's line, which a few outliers do not move."""
    prices = [survey.builder.price_of(each.card) for each in ratings]
    if len(set(prices)) > 1:
        from scipy.stats import theilslopes

        line = theilslopes([survey.worths.value(each.card.id) for each in ratings], prices, method="joint")
        for each, price in zip(ratings, prices, strict=True):
            each.par = each.typical = float(line.intercept + line.slope * price)


def _best_first(ratings: Sequence[Rating]) -> list[Rating]:
    return sorted(ratings, key=lambda each: -each.worth.value if each.worth else np.inf)


def confirm_extremes(ratings: Ratings, swaps: Swaps, budget: int, most_games: int, weakest_tested: int) -> None:
    tolerance, offered = ratings.tolerance, {card.id for card in ratings.survey.cards}
    strong = sorted((r for r in ratings.all if r.stands_out(r.worth, tolerance)), key=lambda each: -each.of_a_set)
    weak = sorted((each for each in ratings.all if _is_weak(each, ratings)), key=lambda each: each.of_a_set)
    unrated = (each for each in ratings.all if not each.worth and each.card.id in offered)
    changed = [each for each in unrated if each.card.shipped not in (None, each.card.values)][:MOST_TOO_STRONG]
    tested = [*strong[:MOST_TOO_STRONG], *weak[:weakest_tested]]
    games = min(most_games, budget // max(1, len(tested) + len(changed)))
    for each in tested:
        each.swap = swaps.worth(each.card, games, CONFIDENCE)
    for each in changed:
        each.worth = each.swap = swaps.over_its_shipped_self(each.card, games, CONFIDENCE)
        each.is_over_its_shipped_self = each.worth is not None
    confirmed = [each for each in (*strong, *changed) if each.stands_out(each.swap, tolerance)]
    ratings.all, ratings.too_strong = _best_first(ratings.all), sorted(confirmed, key=lambda each: -each.of_a_set)
    ratings.unconfirmed = [each for each in strong if not each.stands_out(each.swap, tolerance)]
    ratings.too_weak = [each for each in weak if each.swap is None or each.swap.high < each.par]


def _is_weak(rating: Rating, ratings: Ratings) -> bool:
    """A card that the policy never plays is not shown to be weak."""
    if rating.worth is None or rating.never_played:
        return False
    falls_short = rating.set_size * (rating.worth.high - rating.par) < -ratings.tolerance / 2
    return falls_short and ratings.survey.in_good.value(rating.card.id) < rating.par


def _promising_pairs(survey: Survey) -> Iterator[tuple[Card, Card]]:
    """Those whose lists most clearly did better than the two cards' own worths explain."""
    from scipy import sparse

    rounds, residuals = (survey.random, survey.good), survey.worths.fit.residuals
    held = sparse.vstack([each.copies[side] for side in range(2) for each in rounds], format="csr").sign()
    together, sums = (
        (held.T @ each).toarray() for each in (held, held.multiply(np.append(residuals, -residuals)[:, None]))
    )
    alone = np.maximum(1, together.diagonal())
    # Two cards that nearly always come together, as an Evo and its Character do, tell nothing of this.
    information = together * (1 - together / alone[:, None]) * (1 - together / alone[None, :])
    surprise = np.triu(sums / np.sqrt(np.maximum(1, information) * (residuals.var() or 1)), 1)
    surprise[information < _FEWEST_TOGETHER] = 0
    pairs = map(tuple, np.argwhere(surprise > _WORTH_TESTING).tolist())
    for first, second in nlargest(_PAIRS_TESTED, pairs, surprise.__getitem__):
        yield survey.cards[first], survey.cards[second]
