"""Squads as a player might build them, for a learner to practise on."""

import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence

from simcore.cards.editing import Lines
from simcore.contract.cards import Card
from simcore.games.bionicle.cards.drafts import NEEDED_CLASSES, SpareCards
from simcore.games.bionicle.cards.squads import Member
from simcore.games.bionicle.cards.table import named_mask

_ALL_OR_NOTHING = 0.3
"""Both parameters of a beta distribution. Below 1, a class is more often taken whole or left out than taken by half."""
_LEAST_SHARE = 0.45
"""Of the largest squad."""
_LIKING_SPREAD = 1.0
"""How far a player's taste moves the favour of a card. It holds for every copy, so copies tend to come together."""


def well_made_squad(spare_cards: SpareCards, largest: int, favour: Mapping[str, float], dice: random.Random) -> Lines:
    """It is built around a class or two, so it may be a few strong warriors. A plain draw seldom gives those."""
    warriors = spare_cards.every_warrior
    liking = {card.id: favour.get(card.id, 0) + dice.gauss(0, _LIKING_SPREAD) for card in spare_cards.cards}
    room, members = _class_counts(warriors, NEEDED_CLASSES[spare_cards.side], largest, dice), list[Member]()
    for warrior in _by_liking(warriors, liking, dice):
        if room[warrior["class"]] > 0:
            room[warrior["class"]] -= 1
            masks = _by_liking(spare_cards.masks(warrior, members), liking, dice)
            members.append(Member(warrior, masks[0] if masks else named_mask(warrior, spare_cards.cards), None, ""))
    return [member.line for member in members]


def _class_counts(warriors: Sequence[Card], needed: Sequence[str], largest: int, dice: random.Random) -> Counter[str]:
    spare = Counter(card["class"] for card in warriors if card["class"] != "queens") - Counter(needed)
    wanted = Counter(
        {
            name: round(min(count, largest) * dice.betavariate(_ALL_OR_NOTHING, _ALL_OR_NOTHING))
            for name, count in spare.items()
        }
    )
    taken, left = (dice.sample(names, len(names)) for names in ([*wanted.elements()], [*(spare - wanted).elements()]))
    size = min(largest, max(len(needed) + len(taken), round(_LEAST_SHARE * largest)))
    return Counter([*needed, *taken, *left][:size])


def _by_liking(cards: Sequence[Card], liking: Mapping[str, float], dice: random.Random) -> list[Card]:
    return sorted(cards, key=lambda card: dice.expovariate(math.exp(liking[card.id])))
