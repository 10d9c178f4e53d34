"""Joins the learned policy to one game."""

from collections.abc import Sequence
from typing import Any

from simcore.compiler.addresses import address_of_kernel, address_of_record, record_at
from simcore.compiler.jit import specialise
from simcore.compiler.locking import compile_once, one_per_game
from simcore.contract.features import Describer
from simcore.contract.game import Game
from simcore.contract.kernel import Kernel, Policy
from simcore.contract.records import record_type
from simcore.players.learned import templates
from simcore.players.learned.evaluator import Evaluator, Task
from simcore.players.learned.fields import describer_of_fields
from simcore.players.learned.knowledge import Knowledge
from simcore.players.learned.layout import Layout
from simcore.players.learned.network import Network
from simcore.players.learned.recording import Recording
from simcore.runtime.game_runner import GameRunner

_PLAYING_TEMPERATURE = 0.25
_LEAST_CHANCE = 0.01
"""A guess about an unfinished game must not read as certain, though the network's own figure may round to 0 or 1."""


class Learner:
    def __init__(self, parts: tuple[Kernel, Describer | None, bool]) -> None:
        self._kernel, own, has_secrets = parts
        describer = own or describer_of_fields(self._kernel, has_secrets)
        self.layout, self.is_described = Layout(describer), not describer.is_general
        self.marks_secrets, self.has_secrets = describer.marks_secrets, describer.marks_secrets or has_secrets
        # The search reads the evaluator at the seat's own address.
        self._seat = record_type("Seat", evaluator=Evaluator, notes=describer.notes)
        names = self._kernel.names() | {"Seat": self._seat, "seat_at": record_at(self._seat)}
        names |= {"describe_position": describer.position, "describe_action": describer.action}
        names["is_routine"] = describer.is_routine or specialise(
            templates.never_routine, self._kernel.name, names, inline=True
        )
        names["score_action"] = specialise(templates.score_action, self._kernel.name, names)
        self.choose = specialise(templates.choose, self._kernel.name, names)

    def networks(self, knowledge: Knowledge) -> Sequence[Network]:
        networks: Sequence[Network] = compile_once(
            knowledge.networks, self._kernel, lambda: self.layout.networks(knowledge.arrays)
        )
        return networks

    def policy(self, guide: Policy, networks: Sequence[Network], left_to_guide: int = 0, mixes: bool = False) -> Policy:
        """It sees every later change to the networks."""
        in_secret = 1 if mixes else _PLAYING_TEMPERATURE
        otherwise = _PLAYING_TEMPERATURE if self.marks_secrets else in_secret
        return self._policy(
            guide, networks, temperature=otherwise, secret_temperature=in_secret, left_to_guide=left_to_guide
        )

    def pupil(self, guide: Policy, networks: Sequence[Network], recording: Recording, imitates: bool) -> Policy:
        task, address = Task.IMITATE if imitates else Task.LEARN, address_of_record(recording)
        return self._policy(guide, networks, temperature=1, secret_temperature=1, task=task, recording=address)

    def _policy(self, guide: Policy, networks: Sequence[Network], **settings: float) -> Policy:
        settings["guide"] = address_of_kernel(guide.choose)

        def new_seat() -> Any:
            seat = self._seat.new()
            evaluator = seat["evaluator"]
            addresses = [address_of_record(network) for network in networks]
            evaluator["networks"][:, : self.layout.specialties] = self.layout.by_side(addresses)
            for name, value in settings.items():
                evaluator[name] = value
            return seat

        return Policy(guide.name, self.choose, guide.settings, new_evaluator=new_seat)


_learner_for = one_per_game(Learner)


def learner_for(game: Game) -> Learner:
    return _learner_for((game.kernel(), game.describer(), game.has_secrets))


def chance_for(runner: GameRunner, public: Any, private: Any, actions: Any) -> float:
    """Of the side to move, as the learned policy in its seat judges it. The runner is of no use for play afterwards."""
    side = int(public.status.to_move)
    evaluator = runner.evaluators[side]["evaluator"]
    evaluator["task"] = Task.JUDGE
    runner.choice(public, private, actions)
    return min(max(float(evaluator["chance"]), _LEAST_CHANCE), 1 - _LEAST_CHANCE)
