"""What a game with a resource to build declares, so that its choices can be studied."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from simcore.contract.cards import Card, CardTable, Lineup
from simcore.contract.kernel import Packed
from simcore.players.player import Player, Values


class EnergyChoices(ABC):
    """Each choice is a few of the default policy's settings."""

    settings: frozenset[str]
    decisions: int
    """The set of the kinds of decision that they govern, as the game's describer numbers them."""

    def forced_on(self, player: Player, values: Values) -> Player:
        """A learned player leaves those decisions to its settings, and makes all the others itself."""
        return replace(player.with_weights(values), left_to_base=self.decisions if player.has_learned else 0)

    @abstractmethod
    def questions(self) -> Mapping[str, Mapping[str, Values]]:
        """By question, and by answer: the settings that force it."""

    @abstractmethod
    def stopping_points(self) -> Mapping[str, int]:
        """The answers that say when to stop building, each with the energy at which it does."""

    @abstractmethod
    def spendable(self, lineup: Lineup) -> list[Card]:
        """The cards that could be given up, a copy each."""

    @abstractmethod
    def ordering(self, first: Sequence[Card], never: Sequence[Card]) -> Values:
        """The settings that give some cards up before any other, and some never."""

    @abstractmethod
    def advice(self, values: Values, cards: CardTable) -> list[str]:
        """What a policy's settings come to, for a person at the table."""

    @abstractmethod
    def ledger(self, events: Any, side: int) -> list[tuple[int, int]]:
        """From a game's log, for each turn that was finished: what the side spent, and what it left idle."""

    @abstractmethod
    def reaching(self, values: Values, energy: int) -> Values:
        """The settings that build up to that much, and are otherwise those given."""

    @abstractmethod
    def staged(
        self, packed: Packed, lineup: Any, side: int, hand: Sequence[Card], energy: int, choice: Card | None
    ) -> Packed:
        """Games are void until the side has that energy. Then it holds that hand, and gives up `choice`."""


class HasEnergy(ABC):
    """A game with such a resource derives from this too."""

    @abstractmethod
    def energy_choices(self) -> EnergyChoices: ...
