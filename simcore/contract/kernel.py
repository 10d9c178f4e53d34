"""The compiled half of the contract: a game as a state machine, and a policy that plays it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol, cast, get_args

from numpy.typing import NDArray

from simcore.contract.records import Int32, Record

_GAMES_A_SIMULATION = 15
"""At each decision of a game."""
_GAMES_A_LEARNED_SIDE = 5


@dataclass(frozen=True)
class RolloutSettings:
    """How a search ends its rollouts."""

    turns: int = 2**31
    """After this many it stops, and judges by the margin."""
    steepness: float = 4.0
    """The log odds of winning, at a margin of 1."""
    margin_share: float = 0.0
    """How much the margin counts in a game that is over. It tells a near thing from a rout."""
    learned_turns: int = 2
    """With a learned guide, it stops at the side's first decision after this many, and takes the guide's judgement."""


@dataclass(frozen=True)
class Assembly:
    """How a game packs a match in compiled code, from cards that were each compiled once."""

    card: type[Record]
    """A `CompiledCard`. In a user's game it is a match without its lists."""
    part: type[Record]
    """A piece of a card's effect. In a user's game it is a card of a list."""
    draft: type[Record]
    """A match in short: its rule options, and its lists as places among the compiled cards."""
    assemble: Callable[[Any, Any, Any, Any, Any], None]
    """(cards, parts, draft, tables, opening): writes all of the last two."""


@dataclass(frozen=True)
class Lanes:
    """How a game whose step is only a few instructions plays several games between `random` policies at once."""

    games: type[Record]
    """Has `states[lane]`, `policy_dice[lane, side]` and `decisions[lane]`."""
    play_out: Callable[[Any, Any], None]
    """(games, tables): takes each public part to the very end that `apply` would, and counts its decisions."""


class CompiledCard(Record):
    first_part: Int32
    part_count: Int32


@dataclass(frozen=True)
class Drafts:
    """Some matches that have yet to be assembled. Each field is an array of the records that `Assembly` names."""

    cards: NDArray[Any]
    parts: NDArray[Any]
    matches: NDArray[Any]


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
    """A `BaseLog` with `count` and `events`."""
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
    policy_state: type[Record]
    """A `BasePolicyState` with `settings` and `workspace`."""
    rollouts: RolloutSettings = field(default_factory=RolloutSettings)
    assembly: Assembly | None = None
    lanes: Lanes | None = None
    predictable_policy: Callable[..., int] | None = None
    """A policy's `choose`, if `apply` knows where it is sure to pass. With the log off, it then passes for it."""
    forget: Callable[[Any, Any], None] | None = None
    """(tables, policy_state): clears the workspace between rollouts, if some of it holds for a whole search."""
    key_size: Callable[[Any, Any], int] | None = None
    """(public, tables): how many of the public part's first bytes tell one position from another, if not all."""
    stacks: tuple[str, ...] = ()
    """Large arrays of the public part that fill from their start, and in which no entry that was used is all zeros."""
    memory: str | None = None
    """The private part's last field, if that holds the cards that the side remembers. Only `redeal` reads it."""

    @property
    def private(self) -> type[Record]:
        parts, *_ = get_args(self.state.fields["private"])
        return cast(type[Record], get_args(parts)[0])

    def names(self) -> dict[str, Any]:
        """What a template calls this game's records and functions."""
        records = {"Public": self.state.fields["public"], "Private": self.private, "State": self.state}
        records |= {"Actions": self.actions, "Tables": self.tables, "PolicyState": self.policy_state}
        functions = ("setup", "legal_actions", "read_action", "apply", "margin", "redeal", "measure")
        return records | {name: getattr(self, name) for name in functions}


@dataclass(frozen=True)
class Packed:
    tables: Record
    opening: Record
    """The state before any luck. What a list keeps secret goes here, never into the tables."""


@dataclass(frozen=True)
class Policy:
    name: str
    choose: Callable[[Any, Any, Any, Any, Any], int]
    """A kernel: (public, private, actions, tables, policy_state) gives an index into the actions."""
    settings: Record
    simulations: int = 0
    new_searcher: Callable[[], Any] | None = None
    """For a search: makes the memory that it works in, once for each thread."""
    new_evaluator: Callable[[], Any] | None = None
    """The same, for a learned policy or a search that one guides."""

    @property
    def has_learned(self) -> bool:
        return self.new_evaluator is not None


class Thinker(Protocol):
    @property
    def simulations(self) -> int: ...

    @property
    def has_learned(self) -> bool: ...


def effort_of(players: Iterable[Thinker]) -> float:
    """Roughly how many plain games one game between them costs."""
    return 1 + sum(
        (each.simulations * _GAMES_A_SIMULATION or each.has_learned)
        * (_GAMES_A_LEARNED_SIDE if each.has_learned else 1)
        for each in players
    )
