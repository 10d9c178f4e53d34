"""A way to play, as a user names it, and the policy that it makes for one side of a match."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from simcore.contract.cards import Card, CardTable
from simcore.contract.declarations import UserPolicy
from simcore.contract.game import Game
from simcore.contract.kernel import Policy
from simcore.contract.records import copy_of
from simcore.contract.rules import Rules
from simcore.errors import Problems, unknown
from simcore.players.learned.knowledge import Knowledge

EXPERT = "expert"

Values = Mapping[str, Any]
"""By weight: a number, or a tuple of cards' ids or names."""
Weights = tuple[Values, Values]
"""By side: the values that differ from the untuned ones."""
Naming = tuple[tuple[Any, ...], ...]
"""All that a policy needs of a card table, to tell which card a name means."""


@dataclass(frozen=True)
class Player:
    name: str
    base: str = "default"
    """`random`, or a policy that the game knows."""
    weights: Weights = ({}, {})
    own: UserPolicy | None = None
    """It decides in place of the base."""
    simulations: int = 0
    """If any, it searches, with the rest as its guide."""
    file: Path | None = None
    knowledge: Knowledge | None = None
    """If any, it decides by what it has learned. The base's choice is then one of its features."""
    left_to_base: int = 0
    """The set of kinds of decision that the base makes all the same."""
    compiled: dict[tuple[Game, Naming], Any] = field(default_factory=dict, compare=False, repr=False)
    """`own`, by the game and by what the names of cards mean in it."""
    latest: dict[int, tuple[Any, Policy]] = field(default_factory=dict, compare=False, repr=False, init=False)
    """By side: the policy that it made last, and for what. A study seats one player at thousands of matches."""

    def __getstate__(self) -> dict[str, Any]:
        """Machine code is not sent to another process."""
        return {**vars(self), "latest": {}}

    def with_weights(self, values: Values) -> "Player":
        first, second = ({**each, **values} for each in self.weights)
        return replace(self, weights=(first, second))

    def policy(self, game: Game, rules: Rules, cards: CardTable, side: int) -> Policy:
        occasion = (game, dict(rules), cards)
        made_for, policy = self.latest.get(side, (None, None))
        if policy is None or made_for != occasion:
            policy = self._new_policy(game, rules, cards, side)
            self.latest[side] = occasion, policy
        return policy

    def _new_policy(self, game: Game, rules: Rules, cards: CardTable, side: int) -> Policy:
        if not self.simulations:
            return self._plain(game, rules, cards, side)
        from simcore.players.search.policy import search_for

        guides = [self._plain(game, rules, cards, each) for each in range(2)]
        return search_for(game.kernel()).policy(self.name, self.simulations, guides, side)

    def _plain(self, game: Game, rules: Rules, cards: CardTable, side: int) -> Policy:
        from simcore.runtime.engine import engine_for

        policy = engine_for(game.kernel()).random if self.base == "random" else game.policy(self.base, rules)
        if policy is None:
            raise unknown("policy", self.base, names_of(game))
        settings: Any = copy_of(policy.settings) if self.weights[side] else policy.settings
        for name, value in self.weights[side].items():
            settings[name] = _tags(name, value, cards, len(settings[name])) if isinstance(value, tuple) else value
        choose = self._own_choice(game, cards) or policy.choose
        policy = replace(policy, name=self.name, settings=settings, choose=choose)
        if self.knowledge is None:
            return policy
        from simcore.players.learned.policy import learner_for

        learner = learner_for(game)
        return learner.policy(policy, learner.networks(self.knowledge), self.left_to_base, self.knowledge.mixes)

    def _own_choice(self, game: Game, cards: CardTable) -> Any:
        if self.own is None:
            return None
        from simcore.compiler.locking import compile_once
        from simcore.players.user_policy import compile_policy

        # These import the game's modules, which must not happen under the compiler's lock.
        build = partial(compile_policy, self.own, game.kernel(), game.policy_views(), cards)
        return compile_once(self.compiled, (game, naming_of(game, cards)), build)

    @property
    def has_learned(self) -> bool:
        return self.knowledge is not None

    @property
    def names_cards(self) -> bool:
        return bool(self.own) or any(
            isinstance(value, tuple) and value for each in self.weights for value in each.values()
        )


def naming_of(game: Game, cards: CardTable) -> Naming:
    return tuple(
        (card.id, card.name, card.values.get("aliases"), card[game.class_column], card.shipped and card.shipped["name"])
        for card in cards
    )


def cards_named(game: Game, naming: Naming) -> CardTable:
    return CardTable(
        Card(
            {"id": card_id, "name": name, "aliases": aliases, game.class_column: kind},
            "",
            {},
            shipped and {"name": shipped},
        )
        for card_id, name, aliases, kind, shipped in naming
    )


def _tags(weight: str, names: tuple[str, ...], cards: CardTable, room: int) -> list[int]:
    problems, tags = Problems(), []
    for name in names:
        with problems.at(weight):
            tags.append(cards.find(name).tag)
    if len(tags) > room:
        problems.append(f"{weight}: names more than {room} cards")
    problems.raise_any()
    return tags + [0] * (room - len(tags))


def names_of(game: Game) -> list[str]:
    untuned = ["untuned"] if game.policies_folder else []
    expert = [EXPERT] if game.expert_file() else []
    return list(dict.fromkeys(["random", *game.policy_names, *game.styles(), *untuned, *expert, "search:N"]))
