"""What `self` offers in the methods of a user's game, and what its policies see."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from simcore.compiler.addresses import save_record
from simcore.compiler.jit import for_any_types, inlined
from simcore.contract.cards import CardTable
from simcore.contract.status import NOBODY, Outcome, Status
from simcore.contract.views import Field, PolicyViews, View, sequence
from simcore.errors import KernelError, unknown
from simcore.kit.layout import MOST_ACTIONS, MOST_EVENTS, TURN, Actions, Ending, Log
from simcore.players.standard_views import chance, standard_views
from simcore.runtime.streams import Stream, below, open_stream

_MOST_FACES = 2**31 - 1


@for_any_types
def note(log: Log, kind: int, side: int, amount: int) -> None:
    if log.on:
        if log.count == MOST_EVENTS:
            raise KernelError("one action told more events than the log holds")
        event = log.events[log.count]
        event.kind, event.side, event.amount = kind, side, amount
        log.count += 1


@inlined
def end(status: Status, outcome: int, ending: Ending) -> None:
    """The first result stands."""
    if status.outcome == Outcome.PLAYING:
        status.outcome, status.end = outcome, ending


@inlined
def _checked(side: int) -> int:
    if not 0 <= side <= 1:
        raise KernelError("a side is 0 or 1")
    return side


@inlined
def _roll(dice: Stream, faces: int) -> int:
    if not 1 <= faces <= _MOST_FACES:
        raise KernelError("a die needs at least one face, and fewer than 2**31")
    return 1 + below(dice, faces)


@inlined
def _happens(dice: Stream, share: float) -> bool:
    if not 0 <= share <= 1:
        raise KernelError("a chance lies from 0 to 1. Write 30% as 0.3")
    return chance(dice) < share


def _begin_turn(state: Any, tables: Any, log: Any, side: int) -> None:
    status = state.public.status
    if status.turn >= tables.rules.turn_limit:
        end(status, Outcome.TIMEOUT.value, Ending.TURN_LIMIT)
    if status.outcome == Outcome.PLAYING:
        if log.on:
            save_record(state, log.turn_end)
        status.turn, status.to_move = status.turn + 1, _checked(side)
        status.first = side if status.first == NOBODY else status.first
        open_stream(state.hidden.dice, state.hidden.luck, 0, status.turn)
        note(log, TURN, side, status.turn)


def _ask(state: Any, side: int) -> None:
    state.public.status.to_move = _checked(side)


def _offer(actions: Actions, value: int) -> None:
    if actions.count == MOST_ACTIONS:
        raise KernelError("more actions are offered than the kernel holds")
    actions.values[actions.count] = value
    actions.count += 1


def _shuffle(state: Any, numbers: Any) -> None:
    for place in range(1, len(numbers)):
        other = below(state.hidden.dice, place + 1)
        if numbers.ndim == 1:
            numbers[place], numbers[other] = numbers[other], numbers[place]
        else:
            numbers[place], numbers[other] = numbers[other].copy(), numbers[place].copy()


def _add_shared(view: View) -> None:
    cards = sequence(
        "list", lambda tables, it: tables.sizes[it], lambda tables, it, position: tables.cards[it, position], None
    )
    view.add("rules", "The rule options", lambda tables: tables.rules)
    view.add(
        "cards",
        "By side: its list, in order",
        lambda: 0,
        sequence("cards", lambda: 2, lambda position: position, cards),
    )


def _copy(view: View) -> View:
    """With the same fields, so that each is compiled once for all the methods of a game."""
    return View(view.name, dict(view.fields))


@cache
def _reading() -> View:
    game = View("self")
    _add_shared(game)
    private = sequence("private", lambda: 2, lambda state, position: state.private[position].own, None)
    metrics = sequence("metrics", lambda: 2, lambda state, position: state.public.metrics[position], None)
    game.add("public", "What both sides see", lambda state: state.public.own)
    game.add("private", "By side: what it alone sees", lambda: 0, private)
    game.add("hidden", "What neither sees", lambda state: state.hidden.own)
    game.add("metrics", "By side: its counts", lambda: 0, metrics)
    game.add("side", "The side that decides now, 0 or 1", lambda state: state.public.status.to_move)
    game.add("turn", "The turns begun", lambda state: state.public.status.turn)
    return game


@cache
def _dealing() -> View:
    game = _copy(_reading())
    game.add("roll", "From 1 to `faces`", lambda state, faces: _roll(state.hidden.dice, faces))
    game.add("chance", "True with that chance", lambda state, share: _happens(state.hidden.dice, share))
    game.fields["shuffle"] = Field("A list field, or a slice of one", _shuffle, makes_arrays=True)
    return game


def _offering() -> View:
    game = _copy(_reading())
    game.add("offer", "A legal action: a whole number of your choosing", _offer)
    return game


def _playing(events: Sequence[str]) -> View:
    def kind_of(name: str, _cards: CardTable) -> list[int]:
        if name not in events:
            raise unknown("event", name, events)
        return [events.index(name)]

    game = _copy(_dealing())
    game.add("begin_turn", "That side's", _begin_turn)
    game.add("ask", "Gives the next decision to a side, in the same turn", _ask)
    game.add(
        "win",
        "Ends the game",
        lambda state, side: end(state.public.status, Outcome.FIRST_SIDE_WINS + _checked(side), Ending.RULES),
    )
    game.fields["tie"] = Field(
        "Ends it in a draw", lambda state: end(state.public.status, Outcome.DRAW.value, Ending.RULES), is_called=True
    )
    game.fields["tell"] = Field(
        "An event, for replays",
        lambda log, kind, side, amount: note(log, kind, _checked(side), amount),
        look_up_name=kind_of,
    )
    return game


def views_for(events: Sequence[str]) -> Mapping[str, tuple[View, tuple[str, ...]]]:
    """By method: its `self`, and the parts that that looks at."""
    playing = (_playing(events), ("state", "tables", "log"))
    return {
        "setup": playing,
        "apply": playing,
        "legal_actions": (_offering(), ("state", "tables", "actions")),
        "margin": (_copy(_reading()), ("state", "tables")),
        "redeal": (_copy(_dealing()), ("state", "tables")),
    }


def policy_views_with(default: Any) -> PolicyViews:
    policy_views = standard_views(default)
    _add_shared(policy_views.view)
    policy_views.view.add("public", "What both sides see", lambda public: public.own)
    policy_views.view.add("private", "What you alone see", lambda private: private.own)
    policy_views.view.add("weights", "The policy's weights", lambda policy_state: policy_state.settings)
    policy_views.action.add("value", "The number that was offered", lambda actions, it: actions.values[it])
    return policy_views
