"""Bakugan's energy choices."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from simcore.contract.cards import Card, CardTable
from simcore.contract.kernel import Packed
from simcore.contract.records import copy_of
from simcore.contract.status import NOBODY
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.policy.settings import GiveUp, Settings
from simcore.games.bakugan.records.log import EventKind
from simcore.games.bakugan.records.state import OWNER_SHIFT, Ask
from simcore.players.energy import EnergyChoices
from simcore.players.player import Values

_HIGHEST_CAP = 12
_MOST_HELD = 6
_GIVEN_UP = {
    GiveUp.LEAST_USEFUL: "the least useful card",
    GiveUp.DEAREST: "the dearest card",
    GiveUp.CHEAPEST: "the cheapest card",
    GiveUp.FLIPS_FIRST: "Flips first",
    GiveUp.SPARE_COPIES: "spare copies first",
    GiveUp.UNPLAYABLE_EVOS: "unplayable Evos first",
    GiveUp.RANDOM: "a random card",
}


def _with_defaults(values: Values) -> Values:
    return {name: () if each.cards else each.default for name, each in Settings.settable().items()} | dict(values)


class BakuganEnergy(EnergyChoices):
    settings = frozenset(name for name, each in Settings.settable().items() if each.about.startswith("energy:"))
    decisions = 1 << Ask.ENERGIZE

    def questions(self) -> Mapping[str, Mapping[str, Values]]:
        return {
            "When to stop energizing": {
                answer: {"energy_cap": cap, "energy_floor": cap} for answer, cap in self.stopping_points().items()
            },
            "Which card to give up": {words: {"give_up": way.value} for way, words in _GIVEN_UP.items()},
            "How much to hold back for Flips": {
                f"hold back {held}": {"hold_back": held} for held in range(_MOST_HELD + 1)
            },
        }

    def stopping_points(self) -> Mapping[str, int]:
        return {f"stop at {cap}": cap for cap in range(_HIGHEST_CAP + 1)}

    def spendable(self, lineup: Any) -> list[Card]:
        return list(lineup.main)

    def ordering(self, first: Sequence[Card], never: Sequence[Card]) -> Values:
        return {"energize_first": tuple(card.id for card in first), "energize_never": tuple(card.id for card in never)}

    def advice(self, values: Values, cards: CardTable) -> list[str]:
        values = _with_defaults(values)
        cap, floor, held = values["energy_cap"], min(values["energy_floor"], values["energy_cap"]), values["hold_back"]
        if not cap:
            return ["Never energize."]
        first, never = (
            ", ".join(cards.find(name).name for name in values[key]) for key in ("energize_first", "energize_never")
        )
        later = (
            "then stop" if floor == cap else "and after that only when you hold a card of little use, such as a Flip"
        )
        if floor < cap <= _HIGHEST_CAP:
            later += f". Stop at {cap}"
        card = _GIVEN_UP[GiveUp(values["give_up"])]
        if values["give_up"] == GiveUp.LEAST_USEFUL:
            card += ": a Flip, an Evo that adds nothing, or what you could not play for longest"
        advice = [f"Energize every turn until you have {floor} Energy, {later}."]
        if first:
            advice.append(f"Give up these before any other, in this order: {first}.")
        advice.append(f"{'Otherwise give' if first else 'Give'} up {card}.")
        if never:
            advice.append(f"Never give up {never}.")
        return [
            *advice,
            f"Before the roll, and after losing a brawl, keep enough for your dearest Stop left, up to {held}."
            if held
            else "Keep nothing back for Flips.",
        ]

    def ledger(self, events: Any, side: int) -> list[tuple[int, int]]:
        kinds, own, amounts = events["kind"], events["side"] == side, events["amount"]
        turns = np.cumsum(kinds == EventKind.TURN)
        spent = np.bincount(turns, amounts * (own & (kinds == EventKind.PLAY)))
        idle = amounts[own & (kinds == EventKind.IDLE)]
        return [(int(spent[turn]), int(left)) for turn, left in enumerate(idle, 1)]

    def reaching(self, values: Values, energy: int) -> Values:
        values = _with_defaults(values)
        floor = min(values["energy_floor"], values["energy_cap"])
        return {"energy_cap": max(values["energy_cap"], energy), "energy_floor": max(floor, energy)}

    def staged(
        self, packed: Packed, lineup: Deck, side: int, hand: Sequence[Card], energy: int, choice: Card | None
    ) -> Packed:
        opening: Any = copy_of(packed.opening)
        ids, slots = [card.id for card in lineup.main], 0
        for card in hand:
            slots |= next(1 << slot for slot, each in enumerate(ids) if each == card.id and not slots >> slot & 1)
        staging, opening.public.status.is_void = opening.hidden.staging, True
        staging.side, staging.energy, staging.hand = side, energy, slots
        staging.choice = (side << OWNER_SHIFT) + ids.index(choice.id) if choice else NOBODY
        return Packed(packed.tables, opening)
