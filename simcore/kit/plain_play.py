"""Plays a user's game as plain Python, for `print` and a debugger. A game has the same luck as when it is compiled."""

import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import simcore
from simcore.compiler.user_code.error_lines import error_at_line
from simcore.contract.game import Game
from simcore.contract.records import bytes_of
from simcore.contract.rules import Rules
from simcore.contract.status import Outcome
from simcore.contract.views import Field, View
from simcore.errors import InputError, KernelError, quoted
from simcore.kit import templates
from simcore.kit.declared import methods_of, policies_of
from simcore.kit.game import KitGame
from simcore.kit.kernel import STAND_INS, helpers_of, template_names
from simcore.kit.layout import Action, Actions
from simcore.kit.plain_views import PlainView, Position, bound_to
from simcore.players.player import Player
from simcore.runtime.game_runner import cause_of
from simcore.runtime.streams import POLICY_PURPOSE, below, derive, open_stream

_OURS = Path(simcore.__file__).parent


def check_plain(game: Game, players: Iterable[Player]) -> None:
    if not isinstance(game, KitGame):
        raise InputError(f"--debug is for a game of your own, and {game.name} is not one")
    for player in (each for each in players if each.simulations or each.knowledge):
        raise InputError(f"--debug: {quoted(player.name)} cannot run as plain Python. Give one that is written in it")


def with_its_line(error: Exception) -> str:
    """The innermost line that is not ours."""
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if not Path(each.filename).is_relative_to(_OURS)
    ]
    cause = str(error) if isinstance(error, InputError) else cause_of(error)
    own = [each for each in frames[1:] if "site-packages" not in each.filename]
    return str(error_at_line(own[-1].filename, own[-1].lineno or 0, cause)) if own else cause


class PlainMatch:
    def __init__(
        self, game: Game, lineups: Sequence[Any], rules: Rules, players: Sequence[Player], sides: tuple[str, str]
    ) -> None:
        assert isinstance(game, KitGame)
        self._game, self._packed, self._players = game, game.pack(lineups, rules), players
        self._narrator = game.narrator(lineups, sides)
        self._methods, names = STAND_INS | methods_of(game.declared), template_names(game.declared, game.layout)
        self._redeals = "redeal" in methods_of(game.declared)
        self._steps, helpers = dict[str, Callable[..., Any]](), helpers_of(game.declared)
        for name, (view, parts) in game.views.by_method().items():
            view.fields |= {each: Field("", helper, is_called=True) for each, helper in helpers.items()}
            own = {"method": self._methods[name], "open_game": partial(self._open, view, parts)}
            own |= {"open_action": partial(self._open, game.views.action, parts)} if game.views.action else {}
            self._steps[name] = bound_to(getattr(templates, name), names | own)
        self._policy_views = game.views.for_a_policy(None)
        self._policies = {name: each.function for name, each in policies_of(game.declared).items()}

    def _open(self, view: View, names: Sequence[str], *parts: Any) -> PlainView:
        """A subject may follow the parts."""
        return PlainView(
            view, Position(dict(zip(names, parts, strict=False)), self._spell), *map(int, parts[len(names) :])
        )

    def _spell(self, shown: PlainView) -> str:
        view, subject, narrator = shown.kind_of_view, shown.subject_of_view, self._narrator
        if view.key:
            return narrator.name_of(subject)
        if view.words:
            return next((word for word, code in view.words.items() if code == subject), "a new word")
        if view in (self._game.views.action, self._policy_views.action) and narrator.wordings:
            offered = (
                shown.position_in_play.parts["actions"].values[subject]
                if view is not self._game.views.action
                else subject
            )
            return narrator.action_words(int(offered), narrator.name_of)
        if view.rest:
            fields = {name: getattr(shown, name) for name in view.fields}
            return f"{fields} and {shown.read_field(view.rest)}"
        return f"<{view.name}>"

    def play(self, seed: int, number: int) -> tuple[Any, int]:
        """The last state, and how many positions it went through."""
        layout, tables, luck = self._game.layout, self._packed.tables, derive(seed, number)
        state: Any = layout.state.new()
        actions: Any = Actions.new()
        action, log, positions = Action.new(), layout.log.new(), 0
        bytes_of(state)[:] = bytes_of(self._packed.opening)
        seats = [self._seat(side, luck) for side in range(2)]
        self._steps["setup"](state, tables, luck, log)
        while state.public.status.outcome == Outcome.PLAYING:
            side, positions = int(state.public.status.to_move), positions + 1
            if self._redeals:
                self._steps["redeal"](state.public, state.private[side], side, tables, positions, layout.state.new())
            self._steps["legal_actions"](state, tables, actions)
            parts = {"public": state.public, "private": state.private[side], "actions": actions, "tables": tables}
            choice = (
                self._choice(self._players[side], parts | {"policy_state": seats[side]}) if actions.count > 1 else 0
            )
            action.value = int(actions.values[choice])
            self._steps["apply"](state, tables, action, log)
        self._steps["margin"](state, tables)
        return state, positions

    def _seat(self, side: int, luck: int) -> Any:
        seat = self._game.layout.policy_state.new()
        for name, value in {**self._game.declared.weights, **self._players[side].weights[side]}.items():
            seat.settings[name] = value
        open_stream(seat.dice, luck, POLICY_PURPOSE + side, 0)
        return seat

    def _choice(self, player: Player, parts: dict[str, Any]) -> int:
        decide = player.own.function if player.own else self._policies.get(player.base)
        if decide is None:
            return below(parts["policy_state"].dice, int(parts["actions"].count))
        views, position = self._policy_views, Position(parts, self._spell)
        views.actions.fields["default"] = Field("", lambda: self._choice(Player("default"), parts), views.action)
        chosen = decide(PlainView(views.view, position), PlainView(views.actions, position))
        if not (isinstance(chosen, PlainView) and chosen.kind_of_view is views.action):
            raise KernelError(f"{decide.__name__} returned {chosen!r}, which is not one of the actions")
        return chosen.subject_of_view
