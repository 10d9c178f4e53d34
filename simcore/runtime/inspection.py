"""Tests a game against the contract, position by position."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simcore.compiler.user_code.error_lines import at_its_line
from simcore.contract.game import Game
from simcore.contract.records import copy_of
from simcore.contract.status import Outcome
from simcore.errors import KernelError
from simcore.runtime.engine import Match
from simcore.runtime.game_runner import GameRunner, cause_of

_POSITIONS_A_GAME = 40
_PLAYED_OUT_A_GAME = 2
_ENOUGH_TO_JUDGE = 20
CLAUSES = {
    "plays": "Games play to their end, with a legal action at every decision",
    "repeats": "A game depends on its seed and number alone",
    "reads": "Listing the actions, judging the margin and choosing change nothing",
    "margin": "The margin lies from -1 to 1, and points to the winner",
    "keeps": "A redeal keeps all that the side sees",
    "hides": "A side's actions and its choice depend on nothing that it cannot see",
    "invents": "A redeal fills in every secret, and can be played to the end",
}


@dataclass
class Inspection:
    game: Game
    faults: dict[str, dict[str, str]] = field(default_factory=lambda: {clause: {} for clause in CLAUSES})
    """By clause and cause: where it was first seen."""
    positions: int = 0
    _leads: list[float] = field(default_factory=list)
    _secrets: dict[str, list[int]] = field(default_factory=dict)
    """By field: how often it had left its opening value in play, and how often in a redeal."""

    def inspect(self, match: Match, games: int) -> Iterator[None]:
        """Yields after each game."""
        policy, tables = match.policies[0].name, match.packed.tables.tobytes()  # type: ignore[attr-defined]
        try:
            rows = GameRunner(match).play(range(games))
        except KernelError as error:
            self.note("plays", str(error), "")
            return
        if (rows["summary"]["status"]["outcome"] == Outcome.TIMEOUT).all():
            self.note("plays", "every game times out", f"with {policy}")
        for number, row in enumerate(rows):
            states = [state for _, state in GameRunner(match).steps(number)]
            last, place = states[-1].public.status, f"game {number} with {policy}"
            if any(last[name] != row["summary"]["status"][name] for name in ("turn", "outcome", "end")):
                self.note("repeats", "played again, a game goes another way", place)
            sample = states[: -1 : -(-len(states) // _POSITIONS_A_GAME)]
            for step, state in enumerate([*sample, states[-1]]):
                self._position(match, state, f"{place}, turn {state.public.status.turn}", step, len(sample))
            yield
        if match.packed.tables.tobytes() != tables:  # type: ignore[attr-defined]
            self.note("reads", "the rules or the cards are changed in play, which spoils later games", f"with {policy}")

    def conclude(self) -> None:
        if len(self._leads) >= _ENOUGH_TO_JUDGE and np.mean(np.sign(self._leads)) < 0:
            self.note("margin", "it mostly points to the loser. It must be positive when the first side leads", "")
        for name, (in_play, redealt) in self._secrets.items():
            if in_play >= _ENOUGH_TO_JUDGE and not redealt:
                self.note("invents", f"redeal never fills in {name}", "")

    def note(self, clause: str, cause: str, place: str) -> None:
        self.faults[clause].setdefault(cause, place)

    def _position(self, match: Match, state: Any, place: str, step: int, steps: int) -> None:
        self.positions += 1
        kernel, status, before = self.game.kernel(), state.public.status, state.tobytes()
        clause = "margin"
        try:
            margin = kernel.margin(state, match.packed.tables)
            if not -1 <= margin <= 1:
                self.note("margin", "it is out of range", f"{place}: {margin}")
            if status.outcome in (Outcome.FIRST_SIDE_WINS, Outcome.SECOND_SIDE_WINS):
                self._leads.append(margin if status.outcome == Outcome.FIRST_SIDE_WINS else -margin)
            if status.outcome == Outcome.PLAYING:
                clause, seen = "invents", self._decision(match, state)
                if state.tobytes() != before:
                    self.note("reads", "legal_actions, margin or the policy changes the position", place)
                else:
                    self._redeal(match, state, seen, place, plays_out=step % -(-steps // _PLAYED_OUT_A_GAME) == 0)
        except Exception as error:
            self.note(clause, at_its_line(cause_of(error)), place)

    def _decision(self, match: Match, state: Any) -> tuple[list[Any], int]:
        """The legal actions, and the one that the policy takes from a fresh policy state."""
        kernel, tables, side = self.game.kernel(), match.packed.tables, state.public.status.to_move
        actions: Any = kernel.actions.new()
        action: Any = kernel.action.new()
        kernel.legal_actions(state, tables, actions)
        offered = []
        for index in range(actions.count):
            kernel.read_action(actions, index, action)
            offered.append(action.item())
        return offered, GameRunner(match).choice(state.public, state.private[side], actions) if actions.count > 1 else 0

    def _redeal(self, match: Match, state: Any, seen: tuple[list[Any], int], place: str, plays_out: bool) -> None:
        kernel, side = self.game.kernel(), int(state.public.status.to_move)
        dealt: Any = kernel.state.new()
        kernel.redeal(state.public, state.private[side], side, match.packed.tables, self.positions, dealt)
        if dealt.public != state.public or dealt.private[side] != state.private[side]:
            self.note("keeps", "redeal changes the public part, or the side's own private part", place)
            return
        secrets = [self.game.secrets(each, side) for each in (match.packed.opening, state, dealt)]
        for name, opening in secrets[0].items():
            for index, each in enumerate(secrets[1:]):
                self._secrets.setdefault(name, [0, 0])[index] += not np.array_equal(each[name], opening)
        offered, choice = self._decision(match, copy_of(dealt))
        if offered != seen[0]:
            self.note("hides", "the legal actions change with a redeal, so they give a secret away", place)
        elif choice != seen[1]:
            self.note("hides", "the policy's choice changes with a redeal", place)
        if plays_out:
            GameRunner(match).play_out(dealt)
