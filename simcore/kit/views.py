"""What `self` offers in the methods of a user's game, and what its policies see."""

from collections.abc import Mapping
from typing import Any

from simcore.compiler.addresses import save_record
from simcore.compiler.jit import for_any_types, inlined
from simcore.contract.cards import CardTable
from simcore.contract.status import NOBODY, Outcome
from simcore.contract.views import Field, PolicyViews, View, sequence
from simcore.errors import KernelError, unknown
from simcore.kit.card_views import CardViews, action_names, action_view, add_named_action
from simcore.kit.endings import Ending, end
from simcore.kit.layout import MOST_ACTIONS, MOST_EVENTS, TURN, Actions, Layout, Log
from simcore.kit.named_actions import NO_NUMBER, UNNAMED, packed_action
from simcore.kit.pile_views import own_part_view, part_view, pile_view, seen_pile_view, sizes_view
from simcore.kit.piles import NO_CARD, pile_at, shuffle
from simcore.players.standard_views import chance, standard_views
from simcore.runtime.streams import Stream, below, open_stream

_MOST_FACES = 2**31 - 1
_LOOKED_BACK = 200
_NOT_ON_SELF = (
    "A value of your own is declared in public, private or hidden, and used as self.public.NAME. "
    "Only legal_actions can offer, and only setup and apply can tell, ask, begin_turn, win or tie"
)


@for_any_types
def note(log: Log, kind: int, side: int, amount: int, card: int, target: int) -> None:
    if log.on:
        if log.count == MOST_EVENTS:
            raise KernelError("one action told more events than the log holds")
        event = log.events[log.count]
        event.kind, event.side, event.amount, event.card, event.target = kind, side, amount, card, target
        log.count += 1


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
        note(log, TURN, side, status.turn, NO_CARD, NO_CARD)


def _ask(state: Any, side: int) -> None:
    state.public.status.to_move = _checked(side)


@for_any_types
def _add_action(actions: Actions, value: int) -> None:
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


def _offer_named(
    actions: Actions, name: int = UNNAMED, card: int = NO_CARD, target: int = NO_CARD, number: int = NO_NUMBER
) -> None:
    """A second copy of a card is no second choice."""
    value = packed_action(name, card, target, number)
    for index in range(max(0, actions.count - _LOOKED_BACK), actions.count):
        if actions.values[index] == value:
            return
    _add_action(actions, value)


def _tell(log: Log, kind: int, side: int, card: int = NO_CARD, target: int = NO_CARD, amount: int = 0) -> None:
    note(log, kind, _checked(side), amount, card, target)


def _copy(view: View) -> View:
    """With the same fields, so that each is compiled once for all the methods of a game."""
    return View(view.name, dict(view.fields), lacking=view.lacking)


class GameViews:
    def __init__(self, declared: Any, layout: Layout) -> None:
        self._layout, self._events = layout, list(declared.events)
        self._cards = CardViews(layout.pool) if layout.has_pool else None
        self._card = self._cards.card if self._cards else None
        self._pile = pile_view(self._card) if self._card and layout.piles.fields else None
        self._names = action_names(declared) if layout.names_actions else None
        self.action = action_view(self._names, self._card) if self._names else None
        """What `apply` is given. None where that is a plain number."""

    def by_method(self) -> Mapping[str, tuple[View, tuple[str, ...]]]:
        """Its `self`, and the parts that that looks at."""
        reading = self._reading()
        dealing = self._dealing(reading)
        playing = (self._playing(dealing), ("state", "tables", "log"))
        return {
            "setup": playing,
            "apply": playing,
            "legal_actions": (self._offering(reading), ("state", "tables", "actions")),
            "margin": (reading, ("state", "tables")),
            "redeal": (dealing, ("state", "tables")),
        }

    def _add_shared(self, view: View) -> None:
        view.add("rules", "The rule options", lambda tables: tables.rules)
        if self._cards:
            self._cards.add_to(view)
            return
        cards = sequence(
            "list", lambda tables, it: tables.sizes[it], lambda tables, it, position: tables.cards[it, position], None
        )
        lists = sequence("cards", lambda: 2, lambda position: position, cards)
        view.add("cards", "By side: its list, in order", lambda: 0, lists)

    def _part(self, part: str, pile: View | None, numbers: Any) -> Field:
        """A part without piles is a plain record."""
        if not (pile and self._layout.piles.of_part(part)):
            return Field("", numbers)
        return Field("", lambda: 0, part_view(self._layout.piles, part, pile, numbers))

    def _reading(self) -> View:
        game = View("self", lacking=_NOT_ON_SELF)
        self._add_shared(game)
        private = sequence("private", lambda: 2, lambda state, position: state.private[position].own, None)
        if own := self._part("private", self._pile, lambda state, it: state.private[it].own).gives:
            private = sequence("private", lambda: 2, lambda position: position, own)
        metrics = sequence("metrics", lambda: 2, lambda state, position: state.public.metrics[position], None)
        game.fields["public"] = self._part("public", self._pile, lambda state: state.public.own)
        game.add("private", "By side: what it alone sees", lambda: 0, private)
        game.fields["hidden"] = self._part("hidden", self._pile, lambda state: state.hidden.own)
        game.add("metrics", "By side: its counts", lambda: 0, metrics)
        game.add("side", "The side that decides now, 0 or 1", lambda state: state.public.status.to_move)
        game.add("turn", "The turns begun", lambda state: state.public.status.turn)
        return game

    def _dealing(self, reading: View) -> View:
        game = _copy(reading)
        game.add("roll", "From 1 to `faces`", lambda state, faces: _roll(state.hidden.dice, faces))
        game.add("chance", "True with that chance", lambda state, share: _happens(state.hidden.dice, share))
        game.fields["shuffle"] = Field("A list field, or a slice of one", _shuffle, makes_arrays=True)
        if self._pile:
            game.fields["shuffle"] = Field(
                "A pile",
                lambda state, pile: shuffle(state, pile_at(state, pile)),
                takes={"pile": self._pile},
                otherwise=game.fields["shuffle"],
            )
        return game

    def _offering(self, reading: View) -> View:
        game = _copy(reading)
        game.add("offer", "A whole number of your choosing", lambda actions, value: _add_action(actions, value))
        if self._names:
            game.add_method("offer", "A legal action", _offer_named, name=self._names, **self._card_parameters())
        return game

    def _card_parameters(self) -> dict[str, View]:
        """In a game without cards, no value fits them."""
        return dict.fromkeys(("card", "target"), self._card or View("card"))

    def _playing(self, dealing: View) -> View:
        def kind_of(name: str, _cards: CardTable) -> list[int]:
            if name not in self._events:
                raise unknown("event", name, self._events)
            return [self._events.index(name)]

        game = _copy(dealing)
        game.add("begin_turn", "That side's", _begin_turn)
        game.add("ask", "Gives the next decision to a side, in the same turn", _ask)
        game.add(
            "win",
            "Ends the game",
            lambda state, side: end(state.public.status, Outcome.FIRST_SIDE_WINS + _checked(side), Ending.RULES),
        )
        game.add_method(
            "tie", "Ends it in a draw", lambda state: end(state.public.status, Outcome.DRAW.value, Ending.RULES)
        )
        game.fields["tell"] = Field("An event, for replays", _tell, look_up_name=kind_of, takes=self._card_parameters())
        return game

    def for_a_policy(self, default: Any) -> PolicyViews:
        """`default` is the kernel of the default policy, if this is for another."""
        views, piles = standard_views(default), self._layout.piles
        view, pile = views.view, seen_pile_view(self._card) if self._card and self._pile else None
        view.lacking = "A policy sees only public, its own private, rules, cards, weights and the sizes of piles"
        self._add_shared(view)
        view.fields["public"] = self._part("public", pile, lambda public: public.own)
        view.add("private", "What you alone see", lambda private: private.own)
        if pile and piles.of_part("private"):
            view.add("private", "", lambda: 0, own_part_view(piles, pile, view.fields["private"].function))
        if pile:
            view.add("sizes", "Of the private and the hidden piles", lambda: 0, sizes_view(piles))
        view.add("weights", "The policy's weights", lambda policy_state: policy_state.settings)
        if self._names:
            add_named_action(views.action, self._names, self._card)
        else:
            views.action.add("value", "The number that was offered", lambda actions, it: actions.values[it])
        return views
