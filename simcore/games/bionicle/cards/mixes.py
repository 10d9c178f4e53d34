"""Random squads of a given mix."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from simcore.cards.editing import Dimension, Lines, counts_in
from simcore.contract.cards import Card
from simcore.contract.rules import Rules
from simcore.contract.values import Chance, Choice, Whole
from simcore.errors import InputError
from simcore.games.bionicle.cards.drafts import NEEDED_CLASSES, SpareCards
from simcore.games.bionicle.cards.squads import Member, Squad
from simcore.games.bionicle.cards.table import KEY_CLASSES, chooses_mask
from simcore.games.bionicle.records.board import COLUMNS, ROWS_A_SIDE, cell_at

_CLASSES = (("toa", "turaga", "matoran"), ("bohrok", "bohrok-va", "rahi"))
"""By side, like the next. The queens come on top."""
_CLASS_MIXES = (
    ("6/6/3", "6/3/6", "6/1/8", "3/6/6", "3/3/9", "1/6/8", "1/2/12"),
    ("14/0/0", "10/4/0", "10/0/4", "6/4/4", "7/0/7", "4/0/10", "0/4/10"),
)
_SIZES = (3, 6, 9, 12, 15)
_MASK_SHARES = ("0%", "25%", "50%", "75%", "100%")
_BY_THE_POLICY = "by the policy"


def _is_key(card: Card) -> bool:
    return card["class"] in (*KEY_CLASSES, "queens")


_FRONT_FIRST: Mapping[str, Callable[[Card], tuple[int, ...]]] = {
    "tough in front": lambda card: (-card["life"],),
    "strong in front": lambda card: (-card["strike"],),
    "weak in front": lambda card: (card["life"],),
    "key units behind": lambda card: (_is_key(card), -card["life"]),
    "key units in front": lambda card: (not _is_key(card), -card["life"]),
    "at random": lambda _: (),
}
FORMATIONS = tuple(_FRONT_FIRST)


def in_formation(members: Sequence[Member], name: str, side: int, dice: random.Random) -> list[Member]:
    order = sorted(dice.sample(members, len(members)), key=lambda member: _FRONT_FIRST[name](member.warrior))
    columns = [dice.sample(range(COLUMNS), COLUMNS) for _ in range(ROWS_A_SIDE)]
    # A small squad is spread over all three rows, so that "behind" is still the back row.
    ranks = (place * ROWS_A_SIDE // len(order) for place in range(len(order)))
    return [
        replace(each, cell=cell_at(side, rank, columns[rank].pop())) for each, rank in zip(order, ranks, strict=True)
    ]


def dimensions_of(squad: Squad, spare_cards: SpareCards, rules: Rules) -> Mapping[str, Dimension]:
    side, needed = spare_cards.side, NEEDED_CLASSES[spare_cards.side]
    own_counts = Counter(member.warrior["class"] for member in squad.members)

    def shuffled(dice: random.Random) -> list[Card]:
        return dice.sample(spare_cards.every_warrior, len(spare_cards.every_warrior))

    def masked(warriors: Sequence[Card], dice: random.Random) -> list[Member]:
        members: list[Member] = []
        for warrior in warriors:
            members.append(spare_cards.recruit(warrior, members, dice))
        return members

    def of_classes(counts: Mapping[str, int], dice: random.Random) -> list[Member]:
        by_class, warriors = defaultdict(list), []
        for card in shuffled(dice):
            by_class[card.values["class"]].append(card)
        for name, count in counts.items():
            found = by_class[name]
            if len(found) < count:
                raise InputError(f"it needs {count} of the class {name}, and the set has {len(found)}")
            warriors += found[:count]
        return masked(warriors, dice)

    def by_classes(mix: str, dice: random.Random) -> Lines:
        counts = dict.fromkeys(needed, 1) | dict(zip(_CLASSES[side], counts_in(mix, _CLASSES[side]), strict=True))
        return [member.line for member in of_classes(counts, dice)]

    def by_size(mix: str, dice: random.Random) -> Lines:
        size, order = Whole(len(needed), rules["squad_size"]).number(mix), shuffled(dice)
        first = [order.pop([card["class"] for card in order].index(name)) for name in needed]
        warriors = [*first, *(card for card in order if card["class"] != "queens")][:size]
        if len(warriors) < size:
            raise InputError(f"the set has only {len(warriors)} warriors for this side")
        return [member.line for member in masked(warriors, dice)]

    def by_masks(mix: str, dice: random.Random) -> Lines:
        members = of_classes(own_counts, dice)
        choosers = [index for index, member in enumerate(members) if chooses_mask(member.warrior)]
        bare = dice.sample(choosers, len(choosers))[round(Chance().read(mix) * len(choosers)) :]
        return [(replace(member, mask=None) if index in bare else member).line for index, member in enumerate(members)]

    def by_formation(mix: str, dice: random.Random) -> Lines:
        name, members = Choice((_BY_THE_POLICY, *FORMATIONS)).read(mix), of_classes(own_counts, dice)
        placed = members if name == _BY_THE_POLICY else in_formation(members, name, side, dice)
        return [member.line for member in placed]

    return {
        "classes": Dimension(
            f"the class counts ({'/'.join(_CLASSES[side])})",
            _CLASS_MIXES[side],
            by_classes,
            "{} " + "/".join(_CLASSES[side]),
        ),
        "size": Dimension("the squad's size", [str(size) for size in _SIZES], by_size, "{} warriors"),
        "masks": Dimension("the share of masks worn, where they are a choice", _MASK_SHARES, by_masks, "{} masked"),
        "formation": Dimension("the formation", (_BY_THE_POLICY, *FORMATIONS), by_formation),
    }
