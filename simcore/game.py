"""The contract that a game fulfils: a compiled `Kernel`, and a `Game` that speaks for it in plain Python."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, cast, get_args

from simcore.cards import Card, CardList, CardTable, Column, Entry
from simcore.records import Record
from simcore.scenes import Board, Scene
from simcore.values import Kind, Value

if TYPE_CHECKING:
    from simcore.energy import EnergyChoices
    from simcore.user.lenses import Viewpoint
    from simcore.workshop import Workshop

Rules = Mapping[str, Any]
"""The value of every rule option."""


@dataclass(frozen=True)
class Foresight:
    """How a search ends its rollouts."""

    turns: int = 2**31
    """After this many it stops, and judges by the margin."""
    steepness: float = 4.0
    """The log odds of winning, at a margin of 1."""
    margin_share: float = 0.0
    """How much the margin counts in a game that is over. It tells a near thing from a rout."""


@dataclass(frozen=True, eq=False)
class Kernel:
    """A game as a state machine, in records and `@kernel` functions that allocate nothing.

    One side decides at a time. A secret simultaneous choice is two decisions, the first kept in its
    maker's private part. A choice in the middle of an effect is a pending decision kept in the state.
    """

    name: str
    state: type[Record]
    """Has `public` (which has `status`), `private[side]` and `hidden`."""
    tables: type[Record]
    """What is public and never changes in a match: cards, lists and rule options."""
    actions: type[Record]
    """The legal actions, numbered from 0 to its `count`. How it holds them is the game's choice."""
    action: type[Record]
    log: type[Record]
    """Has `on`, `count` and `events`, with room for the events of one action."""
    metrics: type[Record]
    """The numbers that a finished game reports for one side.

    A field `cards` is a record of sets instead. `Lineup.slots` says which card each bit stands for.
    """

    setup: Callable[[Any, Any, int, Any], None]
    """(state, tables, luck, log): takes a copy of the opening state to its first decision."""
    legal_actions: Callable[[Any, Any, Any], None]
    """(state, tables, actions): at least one, while the game is on."""
    read_action: Callable[[Any, int, Any], None]
    """(actions, index, action): spells out one of them."""
    apply: Callable[[Any, Any, Any, Any], None]
    """(state, tables, action, log): plays on to the next decision, or sets the outcome in `status`."""
    margin: Callable[[Any, Any], float]
    """(state, tables): from -1 to 1, positive when the first side leads."""
    redeal: Callable[[Any, Any, int, Any, int, Any], None]
    """(public, private, side, tables, luck, state): a whole state that fits one side's view."""
    measure: Callable[[Any, Any, int, Any], None]
    """(state, tables, side, metrics)."""

    settings: type[Record]
    """A policy's parameters."""
    workspace: type[Record]
    """A policy's notes, zeroed before each game."""
    mind: type[Record]
    """A `BaseMind` with `settings` and `workspace`."""
    foresight: Foresight = field(default_factory=Foresight)

    @property
    def private(self) -> type[Record]:
        parts, *_ = get_args(self.state.fields["private"])
        return cast(type[Record], get_args(parts)[0])

    def names(self) -> dict[str, Any]:
        """What a template calls this game's records and functions."""
        records = {"Public": self.state.fields["public"], "Private": self.private, "State": self.state}
        records |= {"Actions": self.actions, "Tables": self.tables, "Mind": self.mind}
        functions = ("setup", "legal_actions", "read_action", "apply", "margin", "redeal", "measure")
        return records | {name: getattr(self, name) for name in functions}


@dataclass(frozen=True)
class Policy:
    name: str
    choose: Callable[[Any, Any, Any, Any, Any], int]
    """A kernel: (public, private, actions, tables, mind) gives an index into the actions."""
    settings: Record
    simulations: int = 0
    new_searcher: Callable[[], Any] | None = None
    """For a search: makes the memory that it works in, once for each thread."""


@dataclass(frozen=True)
class RuleOption:
    name: str
    default: Value
    kind: Kind
    readings: Mapping[str, str] = field(default_factory=dict)
    """Where the source leaves the winner open: each value in words. A verdict is tried under all of them."""
    presets: Mapping[Value, Mapping[str, Value]] = field(default_factory=dict)
    """By value: the defaults that it gives other options."""
    assumed: bool = False
    """Its default is our estimate of something that nobody has measured."""
    plausible: tuple[Value, ...] = ()
    """Where the source is silent: the values that it could well mean. For a fraction, the ends of a range."""


@dataclass(frozen=True)
class End:
    """A way for a game to finish."""

    name: str
    words: str


@dataclass(frozen=True)
class Event:
    TURN: ClassVar[str] = "turn"
    """The kind of event that begins each turn."""

    kind: str
    side: int
    words: str
    card: str = ""
    amount: int | None = None


@dataclass(frozen=True)
class Lineup:
    """A list as its game understands it. A game adds whatever it needs for packing."""

    source: CardList
    side: int | None
    """The side that can play it, or None for either."""
    cards: tuple[Card, ...]
    """Every card that it brings, a copy each."""

    def slots(self) -> Mapping[int, Card]:
        """The card that each bit of a set of its cards stands for."""
        return dict(enumerate(self.cards))


@dataclass(frozen=True)
class Packed:
    tables: Record
    opening: Record
    """The state before any luck. What a list keeps secret goes here, never into the tables."""


class Narrator(ABC):
    """Tells the games of one match."""

    key = ""
    """How to read the drawings."""

    @abstractmethod
    def tell(self, event: Any) -> Event: ...

    @abstractmethod
    def draw(self, state: Any) -> str:
        """The position in plain text, with nothing hidden."""

    def scene(self, state: Any) -> Scene:
        return Scene(text=self.draw(state))

    def deaths(self, events: Any) -> list[tuple[int, int]]:
        """From the log of a game with a board: the side of each piece that died, and its place in `Scene.cells`."""
        return []


class Game(ABC):
    """Nothing here may import the kernel before `kernel` or `policy` is called."""

    name: str
    """As a command gives it."""
    title: str
    file: Path | None = None
    """Of a user's game."""
    rules_version: int
    """Rises whenever a seed may give another game."""
    options: tuple[RuleOption, ...]
    ends: tuple[End, ...]
    side_names: tuple[str, str] | None = None
    """None where the sides take their lists' names."""
    board: Board | None = None
    pace: int = 25_000
    """Roughly, its games a second on one core. The default sizes of studies follow from it."""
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
    def viewpoint(self) -> "Viewpoint":
        """What a user's policy sees."""

    @abstractmethod
    def pack(self, lineups: Sequence[Any], rules: Rules) -> Packed: ...

    @abstractmethod
    def narrator(self, lineups: Sequence[Any], sides: tuple[str, str]) -> Narrator: ...

    def workshop(self, cards: CardTable, rules: Rules) -> "Workshop":
        """How its lists are built and changed."""
        from simcore.workshop import Workshop

        return Workshop(self, cards, rules)

    def mechanics(self, lineups: Sequence[Any], rules: Rules, side: int) -> list[str]:
        """What that side could be forbidden. Each name can follow "without"."""
        return []

    def pack_without(self, mechanic: str, side: int, lineups: Sequence[Any], rules: Rules) -> Packed:
        """Both sides know of the ban."""
        raise NotImplementedError

    def energy_choices(self) -> "EnergyChoices | None":
        return None

    def styles(self) -> list[str]:
        """The ways to play that it ships besides `default`."""
        files = sorted(self.policies_folder.glob("*.toml")) if self.policies_folder else []
        return [path.stem for path in files if path.stem != "default"]

    def check_cards(self, cards: CardTable) -> None:
        """Raises an InputError with every problem that the columns' own kinds cannot catch."""
        return

    def suggestions(self, column: str, cards: CardTable) -> list[str]:
        """For the template's drop-down on a column of text."""
        return []

    def describe(self, card: Card) -> str:
        """The card's effect in English, from its compiled form."""
        return ""

    def secrets(self, state: Any, side: int) -> dict[str, Any]:
        """By name: the fields that a redeal for that side must invent, for `check_game` to look at."""
        return {}

    def import_list(self, text: str, origin: str) -> CardList | None:
        """Reads a list in a format of the game's own. None if it is not in one."""
        return None

    def cards_on(self, entry: Entry, cards: CardTable) -> list[Card]:
        """Those that a line of a collection stands for."""
        return [cards.find(entry.text)]

    def read_list(self, source: CardList, cards: CardTable, rules: Rules, side: int | None) -> Lineup:
        """Raises an InputError with every problem of the list. `side` is None if it is not yet seated."""
        raise NotImplementedError
