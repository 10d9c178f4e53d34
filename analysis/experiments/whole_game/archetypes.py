"""Groups lists that share most of their cards, and names each group after the cards that set it apart."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from analysis.display.wording import joined
from analysis.experiments.whole_game.best_lists import BestLists, Challenge
from analysis.experiments.whole_game.mixes import Mix, likeness, with_images
from analysis.experiments.whole_game.survey import Survey
from simcore.cards.building import ListBuilder
from simcore.contract.cards import Card, Lineup

_SHARED = 0.6
"""Of their cards, on average, for lists to be of one archetype."""
_CARDS_NAMED = 2
_LEAST_WEIGHT = 0.002
"""Of a card's worth, so that an ordinary card can still give a name."""

Measure = Callable[[Challenge], Challenge]


@dataclass(frozen=True)
class Archetype:
    name: str
    side: int
    faction: str | None
    share: float
    """Of its side's games at the equilibrium."""
    mix: Mix
    """Its lists at the equilibrium, or else its best one."""
    best: Challenge
    is_best_played: bool
    """Otherwise its best list is only an answer to the other side's mix, which had no chance to answer back."""


def archetypes_of(best: BestLists, survey: Survey, again: Measure, checked: Measure) -> list[Archetype]:
    """By side, and then the commonest first. They include those that were tried and are not worth playing.

    `again` measures a list on fresh games, and `checked` has the last word on each archetype's best list.
    """
    found, builder = list[Archetype](), survey.builder
    for side in range(1 if best.is_mirror else 2):
        challenges = [each for each in best.challenges if each.side == side]
        groups = [[challenges[place] for place in group] for group in _grouped([c.lineup for c in challenges], builder)]
        mixes = [_mix_within(group, best.mixes[side], builder) for group in groups]
        leaders = [checked(_leader(group, best.answers[side], again)) for group in groups]
        played = [mix or with_images(builder, [(each.lineup, 1.0)]) for mix, each in zip(mixes, leaders, strict=True)]
        shares, copies = [round(sum(share for _, share in mix), 6) for mix in mixes], list(map(_mean_copies, played))
        for place in sorted(range(len(groups)), key=lambda place: (-shares[place], -leaders[place].score)):
            faction, others = builder.main_faction(leaders[place].lineup), copies[:place] + copies[place + 1 :]
            name = _name(faction, copies[place], others, survey)
            twins = sum(each.name.startswith(name) for each in found if each.side == side)
            name += f" ({twins + 1})" if twins else ""
            is_played = bool(_mix_within([leaders[place]], mixes[place], builder))
            found.append(Archetype(name, side, faction, shares[place], played[place], leaders[place], is_played))
    return found


def _leader(group: Sequence[Challenge], answer: Challenge, again: Measure) -> Challenge:
    """Measured on games that did not pick it, or the luckiest list's score would pass for the best one's."""
    if any(each.lineup is answer.lineup for each in group):
        return answer
    return again(max(group, key=lambda each: each.score)) if len(group) > 1 else group[0]


def staples(mix: Mix) -> list[Card]:
    """The cards that every list has."""
    ids = set.intersection(*({card.id for card in lineup.cards} for lineup, _ in mix))
    return list({card.id: card for card in mix[0][0].cards if card.id in ids}.values())


def _grouped(lineups: Sequence[Lineup], builder: ListBuilder) -> list[list[int]]:
    from scipy.cluster.hierarchy import fcluster, linkage

    cards, factions = [Counter(c.id for c in each.cards) for each in lineups], list(map(builder.main_faction, lineups))

    def distance(first: int, second: int) -> float:
        shared = (cards[first] & cards[second]).total() / max(cards[first].total(), cards[second].total())
        return 1 - shared if factions[first] == factions[second] else len(lineups) ** 2

    distances = [distance(*pair) for pair in combinations(range(len(lineups)), 2)]
    labels = fcluster(linkage(distances, "average"), 1 - _SHARED, "distance") if distances else np.ones(1)
    return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]


def _mix_within(group: Sequence[Challenge], mix: Mix, builder: ListBuilder) -> Mix:
    members = {likeness(builder, each.lineup) for each in group}
    return [(lineup, share) for lineup, share in mix if likeness(builder, lineup) in members]


def _mean_copies(mix: Mix) -> dict[str, float]:
    total, copies = sum(share for _, share in mix), dict[str, float]()
    for lineup, share in mix:
        for card in lineup.cards:
            copies[card.id] = copies.get(card.id, 0.0) + share / total
    return copies


def _name(faction: str | None, copies: dict[str, float], others: Sequence[dict[str, float]], survey: Survey) -> str:
    def mark(card: str) -> float:
        elsewhere = sum(each.get(card, 0.0) for each in others) / max(1, len(others))
        return (copies[card] - elsewhere) * max(_LEAST_WEIGHT, survey.worths.value(card))

    table = survey.setup.cards.table
    names = list(dict.fromkeys(table.find(card).name for card in sorted(copies, key=mark, reverse=True)))
    return f"{faction} with {joined(names[:_CARDS_NAMED])}" if faction else joined(names[:_CARDS_NAMED])
