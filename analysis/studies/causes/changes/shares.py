"""Measures a new version with casual lists, and shares its effect out among the changed cards (Shapley values).

The changes are made one at a time, in several random orders. Each is credited with what it adds to those before it.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from analysis.experiments.meetings import Pair
from analysis.experiments.pairs import PairPlayer, PairResults, games_a_pair
from analysis.experiments.trials import shared_out
from analysis.specs.setup import Setup
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import Estimate, corrected, mean_of
from analysis.studies.causes.changes.versions import Difference, Versions
from simcore.contract.cards import Lineup
from simcore.errors import InputError

_TOTAL_SHARE = 0.35
_FEWEST_PAIRS, _MOST_PAIRS = 8, 8000
_BUDGET_IN_PAIRS = 4000
"""At least. Lists differ more than games do, so a small budget is spread over many of them."""
_ORDERS, _FEW_CHANGES = 6, 40
"""With more changes than that, there is one order and its reverse, since each version takes a while to set up."""


@dataclass(frozen=True)
class CardEffect:
    share: Estimate
    """Its part of the change in the first side's score."""
    gain: Estimate | None
    """To a side that has the card, where the other has not."""
    held: float
    """The share of the matches that have it."""


@dataclass(frozen=True)
class CasualChange:
    before: PairResults
    after: PairResults
    effects: Mapping[Difference, CardEffect]

    @property
    def total(self) -> Estimate:
        return mean_of(self.after.scores - self.before.scores, int(self.after.counts.sum()), CONFIDENCE)


@dataclass
class _Credit:
    changes: list[float] = field(default_factory=list)
    gains: list[float] = field(default_factory=list)
    pairs: int = 0
    """In which a side had the card."""


def casual_change(versions: Versions, budget: int, player: PairPlayer) -> CasualChange:
    changes, least = [each for each in versions.differences if each.bears_on_play], games_a_pair(versions.new)
    least = max(1, min(least, budget // _BUDGET_IN_PAIRS))
    count = min(_MOST_PAIRS, max(_FEWEST_PAIRS, int(budget * _TOTAL_SHARE) // 2 // least))
    seeds = [f"changes {versions.new.seed} {number}" for number in range(count)]
    kinds = versions.lists_with(()), versions.lists_with(set(versions.differences))
    old_pairs = [kinds[0].pair(random.Random(seed)) for seed in seeds]
    ends = old_pairs, [versions.redrawn(*each, kinds[1]) for each in zip(old_pairs, seeds, strict=True)]
    games = max(1, int(budget * _TOTAL_SHARE) // 2 // count)
    before, after = player.play_alike([(kind.setup, pairs) for kind, pairs in zip(kinds, ends, strict=True)], games)

    ids = {each.card.id for each in changes}
    held, listed = (_by_pair_and_side(ids, ends, ids_of) for ids_of in (_ids, _listed_ids))
    # In a user's game every card is within each side's reach, so only a card that no list has goes by that.
    unlisted = ids.difference(*(each for pair in listed for each in pair))
    had = [
        [own | (reached & unlisted) for own, reached in zip(*each, strict=True)]
        for each in zip(listed, held, strict=True)
    ]
    steps_a_pair, left = sum(len(first | second) for first, second in held) / count, budget * (1 - _TOTAL_SHARE) / 2
    count = min(count, max(_FEWEST_PAIRS, int(left / least / (steps_a_pair or 1))))
    games, credits = max(1, int(left / max(1, count * steps_a_pair))), defaultdict[Difference, _Credit](_Credit)
    orders = _orders(changes, random.Random(f"orders {versions.new.seed}"))
    for order, part in zip(orders, shared_out(range(count), [1] * len(orders)), strict=True):
        pairs = {number: old_pairs[number] for number in part}
        for step, change in enumerate(order, 1):
            sides = {number: [change.card.id in each for each in had[number]] for number in part}
            if touched := [number for number in part if any(change.card.id in each for each in held[number])]:
                # A version with only some of the changes may allow no list. The next change then gets the credit.
                with suppress(InputError):
                    kind = versions.lists_with(set(order[:step]))
                    new = {each: versions.redrawn(pairs[each], seeds[each], kind) for each in touched}
                    differences = _replaced(pairs, new, kind.setup, games, player)
                    credits[change].changes += differences
                    credits[change].pairs += sum(any(sides[each]) for each in touched)
                    leads = (int(sides[each][0]) - int(sides[each][1]) for each in touched)
                    credits[change].gains += (
                        lead * each for lead, each in zip(leads, differences, strict=True) if lead
                    )
    confidence = corrected(CONFIDENCE, len(changes))
    return CasualChange(before, after, {each: _effect(credits[each], count, games, confidence) for each in changes})


def _replaced(
    pairs: dict[int, Pair], new: dict[int, Pair], setup: Setup, games: int, player: PairPlayer
) -> list[float]:
    """Puts in those of another version, and returns what that does to each one's score."""
    before, after = player.play_alike([(setup, [each[number] for number in new]) for each in (pairs, new)], games)
    pairs |= new
    return list((after.scores - before.scores).tolist())


def _by_pair_and_side(
    ids: set[str], ends: Sequence[Sequence[Pair]], ids_of: Callable[[Lineup], set[str]]
) -> list[list[set[str]]]:
    """Those of the ids that the list has in either version."""
    return [
        [ids & (ids_of(old[side]) | ids_of(new[side])) for side in range(2)] for old, new in zip(*ends, strict=True)
    ]


def _listed_ids(lineup: Lineup) -> set[str]:
    return {card.id for card in lineup.cards}


def _ids(lineup: Lineup) -> set[str]:
    return {card.id for card in lineup.brought()}


def _orders(changes: Sequence[Difference], dice: random.Random) -> list[list[Difference]]:
    forward = [dice.sample(changes, len(changes)) for _ in range(_ORDERS // 2 if len(changes) <= _FEW_CHANGES else 1)]
    return [*forward, *(order[::-1] for order in forward)]


def _effect(credit: _Credit, pairs: int, games: int, confidence: float) -> CardEffect:
    changes, gains = np.pad(np.array(credit.changes), (0, pairs - len(credit.changes))), np.array(credit.gains)
    gain = mean_of(gains, len(gains) * games, confidence) if len(gains) > 1 else None
    return CardEffect(mean_of(changes, pairs * games, confidence), gain, credit.pairs / pairs)
