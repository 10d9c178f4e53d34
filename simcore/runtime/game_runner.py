"""Plays the games of one match on one thread, whole or step by step."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.compiler.addresses import address_of_kernel, address_of_record
from simcore.compiler.jit import RecordArgument, unchecked_call
from simcore.compiler.user_code.error_lines import at_its_line, forget_failure
from simcore.contract.records import bytes_of, copy_of
from simcore.contract.status import Outcome, Status
from simcore.errors import KernelError
from simcore.runtime import play_loop
from simcore.runtime.engine import Match, Rows


class StuckGame(KernelError):
    def __init__(self, match: Match, game: int, cause: str) -> None:
        command = match.how_to_replay(game) if match.how_to_replay else ""
        hint = f". To watch it: {command}" if command else ""
        super().__init__(f"game {game} of seed {match.seed} cannot go on: {cause}{hint}")
        self.game, self.cause = game, cause

    def __reduce__(self) -> tuple[Any, ...]:
        return KernelError, self.args


def cause_of(error: Exception) -> str:
    """A user's code may raise anything."""
    return str(error) if isinstance(error, KernelError) else f"{type(error).__name__}: {error}"


class GameRunner:
    """Plays a match's games on one thread, with a loop state of its own."""

    def __init__(self, match: Match) -> None:
        self._match, self._loop_state = match, match.engine.loop_state.new()
        loop_state = RecordArgument(self._loop_state)
        self._fields, self._play_games = loop_state.fields, unchecked_call(match.engine.play_games)
        self._arguments: list[Any] = [loop_state, RecordArgument(match.packed.tables)]
        if match.series:
            self._play_games, drafts = unchecked_call(match.engine.play_series), match.series.drafts
            self._arguments = [loop_state, RecordArgument(copy_of(match.packed.tables))]
            ends, shifts = match.series.ends, match.series.shifts
            self._arguments += drafts.cards, drafts.parts, drafts.matches, ends
            self._arguments += [np.zeros_like(ends) if shifts is None else shifts]
            self._arguments += map(address_of_kernel, (match.engine.assemble, match.engine.play_games))
        self._fields["seed"] = match.seed
        bytes_of(self._fields["opening"])[:] = bytes_of(match.packed.opening)
        self.searchers, self.evaluators = [], {}
        for side, policy in enumerate(match.policies):
            is_random = policy.choose is match.engine.random.choose
            policy_state = self._fields["policy_states"][:, side]
            self._fields["policies"][0, side] = play_loop.AT_RANDOM if is_random else address_of_kernel(policy.choose)
            self._fields["log"]["predictable_sides"] |= (policy.choose is match.engine.predictable_policy) << side
            bytes_of(policy_state["settings"])[:] = bytes_of(policy.settings)
            if policy.new_searcher:
                self.searchers.append(policy.new_searcher())
                policy_state["searcher"] = address_of_record(self.searchers[-1])
            if policy.new_evaluator:
                self.evaluators[side] = policy.new_evaluator()
                policy_state["evaluator"] = address_of_record(self.evaluators[side])

    def play(self, games: range) -> Rows:
        rows = self._begin(games, logged=False)
        if lanes := self._match.lanes:
            unchecked_call(self._match.engine.play_in_lanes)(*self._arguments, RecordArgument(lanes.games.new()), rows)
        else:
            self._resume(rows)
        return rows[: self._fields["finished"].item()]

    def steps(self, game: int) -> Iterator[tuple[list[Any], Any]]:
        """The events and the state after the set-up, and after each action of one game."""
        state = self._loop_state.state
        for events in self._logs(game):
            yield list(events.copy()), copy_of(state)

    def turn_end(self) -> Any:
        """During `steps`: the position just before the latest turn began, if the game's log keeps it."""
        log, state = self._loop_state.log, self._loop_state.state
        source = log.turn_end if "turn_end" in log.dtype.names else state
        return np.frombuffer(bytearray(source.tobytes()), state.dtype, count=1)[0]

    def story(self, game: int) -> tuple[NDArray[Any], Status]:
        """All the events of one game, and how it ended."""
        told = bytearray().join(events.tobytes() for events in self._logs(game))
        return np.frombuffer(told, self._loop_state.log.events.dtype), copy_of(self._loop_state.state.public.status)

    def margins(self, game: int, margin: Callable[[Any, Any], float]) -> tuple[list[float], Status]:
        """The margin as each turn of one game ends, and how the game ended. `margin` is the game's own kernel."""
        margin_of = unchecked_call(margin)
        state, (_, tables), margins = RecordArgument(self._loop_state.state), self._arguments, list[float]()
        status = state.fields["public"]["status"]
        turn, outcome, playing = status["turn"], status["outcome"], Outcome.PLAYING.value
        for _ in self._logs(game):
            # One action may end several turns, where the others hold no decision.
            if (ended := turn.item() - (outcome.item() == playing)) > len(margins):
                margins += [margin_of(state, tables)] * (ended - len(margins))
        return margins, copy_of(self._loop_state.state.public.status)

    def _logs(self, game: int) -> Iterator[NDArray[Any]]:
        """Each holds only until the next is asked for."""
        rows, loop_state = self._begin(range(game, game + 1), logged=True), self._fields
        events, count, finished, stop = (
            loop_state["log"]["events"][0],
            loop_state["log"]["count"],
            loop_state["finished"],
            loop_state["stop"],
        )
        while True:
            count[0] = 0
            self._resume(rows)
            if finished.item() or stop.item():
                return
            yield events[: count.item()]

    def choice(self, public: Any, private: Any, actions: Any) -> int:
        """What the side to move would choose, as its first decision with this runner."""
        side = public.status.to_move
        choose, policy_state = self._match.policies[side].choose, self._loop_state.policy_states[side]
        return int(choose(public, private, actions, self._match.packed.tables, policy_state))

    def play_out(self, state: Any) -> Rows:
        rows = self._begin(range(1), logged=False)
        self._loop_state.state, self._loop_state.under_way = state, True
        self._loop_state.log.unasked_decisions = 0
        self._play_games(*self._arguments, rows)
        return rows

    def tell(self, side: int, choice: int) -> None:
        """The next choice of a side whose policy is `Engine.as_told`."""
        self._loop_state.policy_states[side].memory[0] = choice

    def go_on_from(self, state: Any, game: int, told: tuple[int, int] | None = None) -> Any:
        """The last state, with the policies as they begin that game. With a side and its choice, the next state."""
        rows = self._begin(range(game, game + 1), logged=True)
        self._fields["log"]["count"] = 0
        self._resume(rows)
        self._loop_state.state, self._fields["log"]["on"], self._fields["log"]["count"] = state, bool(told), 0
        if told:
            self.tell(*told)
        self._resume(rows)
        return copy_of(self._loop_state.state)

    def stop(self) -> None:
        """From any thread: ends the play at the next decision, for good."""
        for record in (self._loop_state, *self.searchers):
            record.stop = True

    def _begin(self, games: range, logged: bool) -> Rows:
        fields = self._fields
        fields["first_game"], fields["finished"], fields["under_way"] = games.start, 0, False
        fields["log"]["on"] = logged
        return np.zeros(len(games), self._match.engine.row.dtype)

    def _resume(self, rows: Rows) -> None:
        forget_failure()
        try:
            self._play_games(*self._arguments, rows)
        except Exception as error:
            cause = at_its_line(cause_of(error))
            raise StuckGame(self._match, int(self._loop_state.first_game + self._loop_state.finished), cause) from None
