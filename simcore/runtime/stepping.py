"""One game in which a person plays a side, decision by decision."""

from dataclasses import dataclass, replace
from typing import Any

from simcore.contract.events import Sight
from simcore.contract.kernel import Kernel
from simcore.contract.status import Outcome
from simcore.runtime.engine import Match
from simcore.runtime.game_runner import GameRunner


@dataclass(frozen=True)
class Step:
    """One action of either side, or the set-up."""

    events: list[Any]
    before: Sight
    after: Sight


def with_a_person(match: Match, side: int) -> Match:
    first, second = (match.engine.as_told if each == side else match.policies[each] for each in range(2))
    return replace(match, policies=(first, second))


class SteppedGame:
    """It is game 0 of its match. Whatever leaves it is what the person's side may see."""

    def __init__(self, kernel: Kernel, match: Match, side: int) -> None:
        self._kernel, self._tables, self._side = kernel, match.packed.tables, side
        self._runner = GameRunner(with_a_person(match, side))
        self._steps, self._state = self._runner.steps(0), match.packed.opening
        self.actions: Any = kernel.actions.new()

    @property
    def sight(self) -> Sight:
        state: Any = self._state
        return Sight(state.public, state.private[self._side])

    def offered(self) -> list[Any]:
        """The person's legal actions. There are none once the game is over."""
        offered = [self._kernel.action.new() for _ in range(0 if self._is_over() else self.actions.count)]
        for index, action in enumerate(offered):
            self._kernel.read_action(self.actions, index, action)
        return offered

    def advance(self, choice: int | None = None) -> list[Step]:
        """Makes the person's choice, unless the game has yet to begin, and plays on to their next one or to the end."""
        if choice is not None:
            self._runner.tell(self._side, choice)
        steps = list[Step]()
        for events, state in self._steps:
            before, self._state = self.sight, state
            steps.append(Step(events, before, self.sight))
            if self._is_over() or self._is_asked():
                break
        return steps

    def _is_over(self) -> bool:
        return bool(self.sight.public.status.outcome != Outcome.PLAYING)

    def _is_asked(self) -> bool:
        if self.sight.public.status.to_move != self._side:
            return False
        self._kernel.legal_actions(self._state, self._tables, self.actions)
        return bool(self.actions.count > 1)
