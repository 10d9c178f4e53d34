"""Joins one game's kernel to the shared play loop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore import play_loop
from simcore.addresses import address_of_kernel, address_of_record
from simcore.cards import CardTable
from simcore.errors import KernelError, Problems, quoted
from simcore.game import Game, Kernel, Packed, Policy, Rules
from simcore.jit import specialise
from simcore.players import Player, effort_of
from simcore.records import Flag, Int64, array_of, copy_of, record_type
from simcore.status import Outcome, Status, Summary

Rows = NDArray[Any]
"""A row a game, in order: `summary` and `metrics[side]`."""
SUMMARY_ROW = np.dtype([("summary", Summary.dtype)])


class Engine:
    def __init__(self, kernel: Kernel) -> None:
        self.row = record_type("Row", summary=Summary, metrics=array_of(kernel.metrics, 2))
        self.desk = record_type(
            "Desk",
            seed=Int64,
            first_game=Int64,
            finished=Int64,
            luck=Int64,
            under_way=Flag,
            stop=Flag,
            policies=array_of(Int64, 2),
            state=kernel.state,
            actions=kernel.actions,
            action=kernel.action,
            minds=array_of(kernel.mind, 2),
            opening=kernel.state,
            blank_workspace=kernel.workspace,
            log=kernel.log,
        )
        names = kernel.names() | {"Desk": self.desk, "Row": self.row}
        self.play_games = specialise(play_loop.play_games, kernel.name, names)
        chooser = specialise(play_loop.choose_at_random, kernel.name, names)
        self.random = Policy("random", chooser, kernel.settings.new())


engine_for = lru_cache(maxsize=8)(Engine)


@dataclass(frozen=True)
class Seating:
    """Who plays what, before anything is compiled. Another process can make the same match from it."""

    game: Game
    players: tuple[Player, Player]
    rules: Rules
    cards: CardTable

    def match(self, packed: Packed, seed: int, how_to_replay: Callable[[int], str] | None = None) -> "Match":
        """Compiles whatever is not compiled yet, on this thread."""
        problems, policies, engine = Problems(), [], engine_for(self.game.kernel())
        for side, player in enumerate(self.players):
            with problems.at("" if player.own else f"--policy {quoted(player.name)}"):
                policies.append(player.policy(self.game, self.rules, self.cards, side))
        problems.raise_any()
        first, second = policies
        match = Match(engine, packed, (first, second), seed, how_to_replay, self)
        match.entry_points()
        return match


class StuckGame(KernelError):
    def __init__(self, match: "Match", game: int, cause: str) -> None:
        hint = f". To watch it: {match.how_to_replay(game)}" if match.how_to_replay else ""
        super().__init__(f"game {game} of seed {match.seed} cannot go on: {cause}{hint}")
        self.game, self.cause = game, cause

    def __reduce__(self) -> tuple[Any, ...]:
        return KernelError, self.args


@dataclass(frozen=True)
class Match:
    """All that fixes a game but its number."""

    engine: Engine
    packed: Packed
    policies: tuple[Policy, Policy]
    seed: int
    how_to_replay: Callable[[int], str] | None = None
    """For the message when a game cannot go on."""
    seating: Seating | None = None

    @property
    def searches(self) -> bool:
        return any(policy.simulations for policy in self.policies)

    @property
    def effort(self) -> float:
        return effort_of(policy.simulations for policy in self.policies)

    def entry_points(self, *also: Any) -> list[Any]:
        """The loop, the two policies and any other kernels, compiled or loaded from the cache."""
        functions: list[Any] = [self.engine.play_games, *(policy.choose for policy in self.policies), *also]
        return [function.entry_point for function in functions]


def bytes_of(record: Any) -> NDArray[np.uint8]:
    """Its own memory, not a copy."""
    return np.asarray(record).reshape(1).view(np.uint8)


def only_summaries(rows: Rows) -> Rows:
    """Without the metrics, which take most of the room."""
    short = np.zeros(len(rows), SUMMARY_ROW)
    short["summary"] = rows["summary"]
    return short


class _Memory:
    """Stands for a record in a call of machine code. numpy would describe all its fields again at every call."""

    def __init__(self, record: Any) -> None:
        self.fields = np.asarray(record).reshape(1)
        """An array of one, whose fields are far quicker to read than a record's."""
        self.data = bytes_of(record)


class Dealer:
    """Plays a match's games on one thread, at a desk of its own."""

    def __init__(self, match: Match) -> None:
        self._match = match
        loop, *self._policies = match.entry_points()
        # Straight to the machine code: numba would spend longer on the records' types than on thousands of games.
        self._play_games = loop.get_overload(loop.signatures[0])
        self._desk = match.engine.desk.new()
        self._memories = _Memory(self._desk), _Memory(match.packed.tables)
        self._desk.seed = match.seed
        self._desk.opening = match.packed.opening
        self.searchers = []
        for side, policy in enumerate(match.policies):
            is_random = policy.choose is match.engine.random.choose
            self._desk.policies[side] = play_loop.AT_RANDOM if is_random else address_of_kernel(policy.choose)
            self._desk.minds[side].settings = policy.settings
            if policy.new_searcher:
                self.searchers.append(policy.new_searcher())
                self._desk.minds[side].searcher = address_of_record(self.searchers[-1])

    def play(self, games: range) -> Rows:
        rows = self._begin(games, logged=False)
        self._resume(rows)
        return rows[: self._desk.finished]

    def steps(self, game: int) -> Iterator[tuple[list[Any], Any]]:
        """The events and the state after the set-up, and after each action of one game."""
        state = self._desk.state
        for events in self._logs(game):
            yield list(events.copy()), copy_of(state)

    def story(self, game: int) -> tuple[NDArray[Any], Status]:
        """All the events of one game, and how it ended."""
        told = bytearray().join(events.tobytes() for events in self._logs(game))
        return np.frombuffer(told, self._desk.log.events.dtype), copy_of(self._desk.state.public.status)

    def margins(self, game: int, margin: Callable[[Any, Any], float]) -> tuple[list[float], Status]:
        """The margin as each turn of one game ends, and how the game ended."""
        state, (_, tables), margins = _Memory(self._desk.state), self._memories, list[float]()
        status = state.fields["public"]["status"]
        turn, outcome, playing = status["turn"], status["outcome"], Outcome.PLAYING.value
        for _ in self._logs(game):
            # One action may end several turns, where the others hold no decision.
            if (ended := turn.item() - (outcome.item() == playing)) > len(margins):
                margins += [margin(state, tables)] * (ended - len(margins))
        return margins, copy_of(self._desk.state.public.status)

    def _logs(self, game: int) -> Iterator[NDArray[Any]]:
        """Each holds only until the next is asked for."""
        rows, desk = self._begin(range(game, game + 1), logged=True), self._memories[0].fields
        events, count, finished, stop = desk["log"]["events"][0], desk["log"]["count"], desk["finished"], desk["stop"]
        while True:
            count[0] = 0
            self._resume(rows)
            if finished.item() or stop.item():
                return
            yield events[: count.item()]

    def choice(self, public: Any, private: Any, actions: Any) -> int:
        """What the side to move would choose, as its first decision with this dealer."""
        side = public.status.to_move
        return int(self._policies[side](public, private, actions, self._match.packed.tables, self._desk.minds[side]))

    def play_out(self, state: Any) -> Rows:
        rows = self._begin(range(1), logged=False)
        self._desk.state, self._desk.under_way = state, True
        self._play_games(*self._memories, rows)
        return rows

    def stop(self) -> None:
        """From any thread: ends the play at the next decision, for good."""
        for record in (self._desk, *self.searchers):
            record.stop = True

    def _begin(self, games: range, logged: bool) -> Rows:
        desk = self._desk
        desk.first_game, desk.finished, desk.under_way = games.start, 0, False
        desk.log.on = logged
        return np.zeros(len(games), self._match.engine.row.dtype)

    def _resume(self, rows: Rows) -> None:
        try:
            self._play_games(*self._memories, rows)
        except Exception as error:
            # A user's code may raise anything.
            cause = str(error) if isinstance(error, KernelError) else f"{type(error).__name__}: {error}"
            raise StuckGame(self._match, int(self._desk.first_game + self._desk.finished), cause) from None
