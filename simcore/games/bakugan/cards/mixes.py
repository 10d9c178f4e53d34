"""Random decks of a given mix. All their cards are drawn anew, so that no mix profits from being near a good deck."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import combinations

from simcore.cards.building import among
from simcore.cards.editing import Dimension, Lines, counts_in
from simcore.contract.cards import Card, CardTable
from simcore.contract.rules import Rules
from simcore.contract.values import Choice, Whole
from simcore.errors import InputError
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.cards.ids import DeckIds
from simcore.games.bakugan.cards.table import printed_cost
from simcore.games.bakugan.records.state import TEAM_SIZE

_USUAL_SIZE = 40
_TYPES = ("Action", "Flip", "Hero", "Evo")
_BANDS = ("cost 0-2", "cost 3-4", "cost 5+")
_BAND_STARTS = (3, 5)
_FLIP_COUNTS = (0, 4, 8, 12, 16, 20)
_CURVES = ((36, 4, 0), (28, 10, 2), (20, 14, 6), (12, 16, 12), (6, 14, 20))
_TYPE_MIXES = (
    (40, 0, 0, 0),
    (32, 8, 0, 0),
    (26, 8, 6, 0),
    (26, 8, 0, 6),
    (22, 8, 4, 6),
    (16, 8, 4, 12),
    (16, 8, 12, 4),
    (16, 16, 4, 4),
)


class DeckParts:
    """The card table, by what a deck needs."""

    def __init__(self, cards: CardTable) -> None:
        self.ids, self.by_id = DeckIds.of(cards), {card.id: card for card in cards}
        self.characters = list(map(self.by_id.__getitem__, among(self.ids.characters, self.by_id)))
        self.cores = list(map(self.by_id.__getitem__, among(self.ids.cores, self.by_id)))

    @cached_property
    def cores_by_symbol(self) -> Mapping[str, list[Card]]:
        symbols = dict.fromkeys(core["cores"] for core in self.cores)
        return {symbol: [core for core in self.cores if core["cores"] == symbol] for symbol in symbols}

    def playable_by(self, team: Sequence[Card]) -> list[Card]:
        return list(map(self.by_id.__getitem__, self.ids.playable_among(self.ids.of_its_factions(team), team)))


def _scaled(counts: Sequence[int], size: int) -> str:
    rest = [count * size // _USUAL_SIZE for count in counts[1:]]
    return "/".join(map(str, [size - sum(rest), *rest]))


def _kinds(cards: Sequence[Card], kind_of: Callable[[Card], str]) -> list[tuple[str, str]]:
    return [(card.id, kind_of(card)) for card in cards]


def _drawn(cards: list[tuple[str, str]], wanted: Mapping[str, int], rules: Rules, dice: random.Random) -> Lines:
    """From ids with their kinds. Each comes in a random number of copies, and in the rest of them only if need be."""
    if sum(wanted.values()) != rules["deck_size"]:
        raise InputError(f"the counts add up to {sum(wanted.values())}, and a deck has {rules['deck_size']} cards")
    limit, missing, found, spare = rules["copy_limit"], rules["deck_size"], {kind: Lines() for kind in wanted}, []
    amounts = range(1, limit + 1)
    for card, kind in dice.sample(cards, len(cards)):
        copies = dice.choice(amounts)
        if taken := min(copies, wanted[kind] - len(found[kind])):
            found[kind] += [card] * taken
            spare.append((card, kind, limit - copies))
            if not (missing := missing - taken):
                break
    for card, kind, copies in spare if missing else ():
        found[kind] += [card] * min(copies, wanted[kind] - len(found[kind]))
    for kind, count in wanted.items():
        if len(found[kind]) < count:
            raise InputError(
                f"it needs {count} cards of the kind '{kind}', and this team can play only {len(found[kind])}"
            )
    return [card for cards_of_kind in found.values() for card in cards_of_kind]


def dimensions_of(deck: Deck, parts: DeckParts, rules: Rules) -> Mapping[str, Dimension]:
    size, playable, rest = (
        rules["deck_size"],
        parts.playable_by(deck.team),
        [card.id for card in (*deck.team, *deck.cores)],
    )
    factions = sorted({card["faction"] for card in parts.characters})

    as_flips = _kinds(playable, lambda card: "Flip" if card["type"] == "Flip" else "other")
    by_cost = _kinds(playable, lambda card: _BANDS[sum(printed_cost(card) >= n for n in _BAND_STARTS)])
    by_type = _kinds(playable, lambda card: str(card["type"]))

    def by_flips(mix: str, dice: random.Random) -> Lines:
        flips = Whole(0, size).number(mix)
        return rest + _drawn(as_flips, {"other": size - flips, "Flip": flips}, rules, dice)

    def by_curve(mix: str, dice: random.Random) -> Lines:
        return rest + _drawn(by_cost, dict(zip(_BANDS, counts_in(mix, _BANDS), strict=True)), rules, dice)

    def by_types(mix: str, dice: random.Random) -> Lines:
        return rest + _drawn(by_type, dict(zip(_TYPES, counts_in(mix, _TYPES), strict=True)), rules, dice)

    def by_factions(mix: str, dice: random.Random) -> Lines:
        named = [Choice(tuple(factions)).read(name.strip()) for name in mix.split("+")]
        if len(named) > TEAM_SIZE:
            raise InputError(f"a team has at most {TEAM_SIZE} factions")
        order, team = dice.sample(parts.characters, len(parts.characters)), list[Card]()
        for faction in [*named, *dice.choices(named, k=TEAM_SIZE - len(named))]:
            team += [card for card in order if card["faction"] == faction and card not in team][:1]
        # Every team gets the deck's own cores where they fit, so that poor cores do not drown the factions' part.
        cores = [
            dice.choice(
                [c for c in deck.cores if c["cores"] == symbol]
                or [c for c in parts.cores if c["cores"] == symbol and min(c["b_power"] or 0, c["damage"] or 0) >= 0]
                or parts.cores
            )
            for card in team
            for symbol in card["cores"].split("+")
        ]
        return [card.id for card in (*team, *cores)] + _drawn(
            _kinds(parts.playable_by(team), lambda _: "any"), {"any": size}, rules, dice
        )

    flips = dict.fromkeys(str(count * size // _USUAL_SIZE) for count in _FLIP_COUNTS)
    return {
        "flips": Dimension("the number of Flips", list(flips), by_flips, "{} Flips"),
        "curve": Dimension(
            f"the cost curve ({'/'.join(_BANDS)})", [_scaled(each, size) for each in _CURVES], by_curve, "a curve of {}"
        ),
        "types": Dimension(
            f"the card types ({'/'.join(_TYPES)})",
            [_scaled(each, size) for each in _TYPE_MIXES],
            by_types,
            "{} " + "/".join(_TYPES),
        ),
        "factions": Dimension(
            "the team's factions", [*factions, *map("+".join, combinations(factions, 2))], by_factions
        ),
    }
