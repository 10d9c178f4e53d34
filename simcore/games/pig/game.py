"""Pig's options, policies by name, and its games in words."""

from collections.abc import Sequence
from typing import Any, cast

from simcore.contract.events import Event, Narrator, SeatView, Sight
from simcore.contract.game import Game
from simcore.contract.kernel import Kernel, Packed, Policy
from simcore.contract.rules import End, RuleOption, Rules
from simcore.contract.scenes import Offer, Piece, Scene, Zone
from simcore.contract.status import NOBODY
from simcore.contract.values import Whole
from simcore.contract.views import PolicyViews
from simcore.errors import InputError
from simcore.games.pig.state import EventKind, Move, State, Tables

_LARGEST_TARGET = 1_000_000

_WORDS = {
    EventKind.TURN: "Turn {amount}: {side}.",
    EventKind.ROLL: "{side} rolls a {amount}.",
    EventKind.BUST: "{side} rolls a 1 and loses a turn total of {amount}.",
    EventKind.HOLD: "{side} holds and banks {amount}.",
}


class PigNarrator(Narrator):
    def __init__(self, sides: tuple[str, str]) -> None:
        self._sides = sides

    def tell(self, event: Any) -> Event:
        kind = EventKind(event.kind)
        words = _WORDS[kind].format(side=self._sides[event.side], amount=event.amount)
        return Event(kind.name.lower(), int(event.side), words, amount=int(event.amount))

    def draw(self, state: State) -> str:
        return "   ".join(f"{name}: {state.public.sides[side].score}" for side, name in enumerate(self._sides))

    def scene(self, state: State) -> Scene:
        public = state.public
        scores = tuple(Piece(name, side, f"{public.sides[side].score} points") for side, name in enumerate(self._sides))
        at_stake = Piece("Turn total", detail=f"{public.turn_total} points")
        return Scene(zones=(Zone("Banked", NOBODY, scores), Zone("At stake", NOBODY, (at_stake,))))


class _PigSeatView(SeatView):
    """Pig has no secrets."""

    def __init__(self, narrator: PigNarrator) -> None:
        self._narrator = narrator

    def scene(self, sight: Sight) -> Scene:
        return self._narrator.scene(cast(State, sight))

    def tell(self, event: Any, before: Sight, after: Sight) -> Event:
        return self._narrator.tell(event)

    def offer(self, sight: Sight, action: Any) -> Offer:
        return Offer("Roll the die" if action.move == Move.ROLL else f"Hold, and bank {sight.public.turn_total}")


class Pig(Game):
    name = "pig"
    title = "Pig"
    rules_version = 1
    side_names = ("first", "second")
    policy_names = ("default", "hold:N", "optimal")
    options = (RuleOption("target", 100, Whole(1, _LARGEST_TARGET)), RuleOption("turn_limit", 100_000, Whole(1, 10**9)))
    ends = (End("target", "the target is reached"), End("turn-limit", "the turn limit is reached"))

    def kernel(self) -> Kernel:
        from simcore.games.pig.kernel import KERNEL

        return KERNEL

    def policy(self, name: str, rules: Rules) -> Policy | None:
        from simcore.games.pig import policies

        if name == "optimal":
            if rules["target"] > policies.LARGEST_SOLVED_TARGET:
                raise InputError(f"optimal is solved for a target of at most {policies.LARGEST_SOLVED_TARGET}")
            return Policy(name, policies.play_optimally, policies.optimal_settings(rules["target"]))
        if name != "default" and not name.startswith("hold:"):
            return None
        settings = policies.Settings.new()
        if name != "default":
            settings.hold_at = Whole(0, _LARGEST_TARGET).number(name.removeprefix("hold:"))
        return Policy(name, policies.hold_at_total, settings)

    def policy_views(self) -> PolicyViews:
        from simcore.games.pig.view import POLICY_VIEWS

        return POLICY_VIEWS

    def pack(self, lineups: Sequence[Any], rules: Rules) -> Packed:
        tables, opening = Tables.new(), State.new()
        tables.target, tables.turn_limit = rules["target"], rules["turn_limit"]
        opening.private[1].side = 1
        return Packed(tables, opening)

    def narrator(self, lineups: Sequence[Any], sides: tuple[str, str]) -> Narrator:
        return PigNarrator(sides)

    def seat_view(self, lineups: Sequence[Any], sides: tuple[str, str], side: int, tables: Any) -> SeatView:
        return _PigSeatView(PigNarrator(sides))
