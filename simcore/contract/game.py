"""A game as the rest of evenmatch sees it: plain Python that speaks for a compiled `Kernel`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any

from simcore.contract.cards import Card, CardList, CardTable, Column, EffectNumber, Entry, Lineup, fits_several
from simcore.contract.events import Narrator, SeatView
from simcore.contract.features import Describer
from simcore.contract.kernel import Drafts, Kernel, Packed, Policy
from simcore.contract.rules import End, RuleOption, Rules
from simcore.contract.scenes import Board
from simcore.contract.views import PolicyViews
from simcore.errors import InputError

USUAL_PACE = 25_000


class Game(ABC):
    """Nothing here may import the kernel before `kernel` or `policy` is called."""

    name: str
    """As a command gives it."""
    title: str
    is_own = False
    """A user wrote it."""
    file: Path | None = None
    """Of a user's game, unless that is in a notebook."""
    rules_version: int
    """Rises whenever a seed may give another game."""
    options: tuple[RuleOption, ...]
    ends: tuple[End, ...]
    side_names: tuple[str, str] | None = None
    """None where the sides take their lists' names."""
    board: Board | None = None
    pace: int | None = USUAL_PACE
    """Roughly, its games a second on one core. The sizes of studies follow from it. None if it must be measured."""
    has_a_policy = True
    """Otherwise its `default` plays at random."""
    has_secrets = False
    """A player that is taught by self-play may have to mix its choices."""
    policy_names: tuple[str, ...]
    """Those that `policy` knows. Every game also gets `random` and `search:N`."""
    policies_folder: Path | None = None
    """Weights files: the tuned `default.toml`, and a file for each style."""

    columns: tuple[Column, ...] = ()
    class_column: str = ""
    """The column whose values name whole classes of cards."""
    cards_file: Path | None = None
    written_cards: Sequence[Mapping[str, Any]] = ()
    """In place of a file."""
    effect_guide: Sequence[str] = ()
    """The notation in a few lines, for the template."""
    list_word: str = "list"
    headings: Mapping[str, str] = MappingProxyType({})
    """Besides its classes: what may head a part of a list, in lower case, and the `Entry.heading` that it gives."""
    lists_folder: Path | None = None
    written_lists: Mapping[str, str] = MappingProxyType({})
    """The text of each, in place of a folder."""
    default_lists: tuple[str, ...] = ()
    best_lists_file: Path | None = None
    """The `lists` of a long `meta`, as JSON, in a game whose sides have cards of their own."""
    list_code_prefix: str = ""
    """A list may be given as a code that starts so, in place of a file."""

    @property
    def label(self) -> str:
        """As a file that is for this game gives it."""
        return self.name

    @abstractmethod
    def kernel(self) -> Kernel: ...

    @abstractmethod
    def policy(self, name: str, rules: Rules) -> Policy | None:
        """None if the name is not one of this game's. `default` comes with its untuned weights."""

    @abstractmethod
    def policy_views(self) -> PolicyViews:
        """What a user's policy sees."""

    def describer(self) -> Describer | None:
        """What a learned player sees. Without one, it sees the fields of the game's records as plain numbers."""
        return None

    @abstractmethod
    def pack(self, lineups: Sequence[Any], rules: Rules) -> Packed: ...

    def drafts(self, matches: Sequence[Sequence[Any]], rules: Rules) -> Drafts:
        """For each pair of lineups, in a game whose kernel has an `assembly`."""
        raise NotImplementedError

    @abstractmethod
    def narrator(self, lineups: Sequence[Any], sides: tuple[str, str]) -> Narrator: ...

    @abstractmethod
    def seat_view(self, lineups: Sequence[Any], sides: tuple[str, str], side: int, tables: Any) -> SeatView: ...

    def mechanics(self, lineups: Sequence[Any], rules: Rules, side: int) -> list[str]:
        """What that side could be forbidden. Each name can follow "without"."""
        return []

    def pack_without(self, mechanic: str, side: int, lineups: Sequence[Any], rules: Rules) -> Packed:
        """Both sides know of the ban."""
        raise NotImplementedError

    def styles(self) -> list[str]:
        """The ways to play that it ships besides `default`."""
        files = sorted(self.policies_folder.glob("*.toml")) if self.policies_folder else []
        return [path.stem for path in files if path.stem != "default"]

    def expert_file(self) -> Path | None:
        """Of the learned player that it ships."""
        path = self.policies_folder / "expert.npz" if self.policies_folder else None
        return path if path and path.exists() else None

    def practice_effects(self, card: Card) -> Sequence[str]:
        """Effects that the card could have and no shipped card has, so that broad training meets them too."""
        return ()

    def check_cards(self, cards: CardTable) -> None:
        """Raises an InputError with every problem that the columns' own kinds cannot catch."""
        return

    def unplayable(self, cards: CardTable) -> set[str]:
        """The ids of the cards that no legal list could ever play."""
        return set()

    def suggestions(self, column: str, cards: CardTable) -> list[str]:
        """For the template's drop-down on a column of text."""
        return []

    def describe(self, card: Card) -> str:
        """The card's effect in English, from its compiled form."""
        return ""

    def effect_numbers(self, card: Card) -> Sequence[EffectNumber]:
        """From the parsed effect, in the order written."""
        return ()

    def is_an_effect(self, text: str) -> bool:
        """Whether some kind of card could have it."""
        return False

    def cards_called(self, text: str, cards: CardTable) -> list[Card]:
        """All that a user could mean by that id or name."""
        return cards.matching(text)

    def names_cards(self, text: str, cards: CardTable) -> bool:
        """Whether that is a line of a list, without its count."""
        return bool(self.cards_called(text, cards))

    def card_labels(self, card: Card) -> list[str]:
        """The words that tell it from its namesakes, the most telling first."""
        return [card[self.class_column]]

    def no_such_card(self, text: str, cards: CardTable) -> InputError:
        return cards.no_such_card(text)

    def card_meant(self, text: str, cards: CardTable, listed: Collection[str] = ()) -> Card:
        """Of several namesakes, it is the only one whose id is in `listed`. It is never guessed."""
        found = self.cards_called(text, cards)
        if not found:
            raise self.no_such_card(text, cards)
        found = [card for card in found if card.id in listed] or found
        if len(found) > 1:
            raise fits_several(text, (f"{card.id} ({self.card_labels(card)[0]})" for card in found))
        return found[0]

    def secrets(self, state: Any, side: int) -> dict[str, Any]:
        """By name: the fields that a redeal for that side must invent, for `check_game` to look at."""
        return {}

    def import_list(self, text: str, origin: str) -> CardList | None:
        """Reads a list in a format of the game's own. None if it is not in one."""
        return None

    def cards_on(self, entry: Entry, cards: CardTable) -> list[Card]:
        """Those that a line of a collection stands for."""
        return [self.card_meant(entry.text, cards)]

    def read_list(self, source: CardList, cards: CardTable, rules: Rules, side: int | None) -> Lineup:
        """Raises an InputError with every problem of the list. `side` is None if it is not yet seated."""
        raise NotImplementedError

    def lineups_without_lists(self, cards: CardTable) -> tuple[Lineup, ...]:
        """For a game that has cards and no lists: two that bring none, but carry the table to `pack`."""
        return ()

    def never_played(self, lineup: Any, cards: CardTable) -> list[str]:
        """A warning for each card of a legal list that it could never play."""
        return []
