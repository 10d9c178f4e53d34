"""A user's game as the rest of evenmatch sees it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simcore.compiler.locking import compile_once, compiled_property
from simcore.contract.cards import CardList, CardTable, Lineup
from simcore.contract.events import Narrator, SeatView
from simcore.contract.game import Game
from simcore.contract.kernel import Kernel, Packed, Policy
from simcore.contract.rules import End, Rules
from simcore.contract.status import NOBODY
from simcore.contract.views import PolicyViews
from simcore.errors import Problems
from simcore.kit.declared import CLASS, check_declaration, columns_of, options_of, policies_of
from simcore.kit.kernel import compile_game
from simcore.kit.layout import LONGEST_LIST, Layout
from simcore.kit.narration import KitNarrator, KitSeatView
from simcore.kit.views import policy_views_with
from simcore.players.user_policy import compile_policy
from simcore.runtime.engine import engine_for

_SECRET_PARTS = ("private", "hidden")


class KitGame(Game):
    rules_version = 1
    ends = (
        End("rules", "the rules say so"),
        End("turn-limit", "the turn limit is reached"),
        End("endless", "play goes on and on"),
    )
    class_column = CLASS

    def __init__(self, declared: Any, file: Path | None) -> None:
        name = f"{file}:{declared.__name__}" if file else declared.__name__
        check_declaration(declared, name)
        self.file = file
        self.declared, self._layout, self._policies = declared, Layout(declared), policies_of(declared)
        self._compiled: dict[str, Any] = {}
        self.name, self.title, self.side_names = name, declared.__name__, tuple(declared.sides)
        self.options, self.columns = options_of(declared), columns_of(declared)
        self.policy_names = tuple(self._policies)
        self.written_cards = [
            {CLASS: "cards", **values, "id": card, "name": card} for card, values in declared.cards.items()
        ]
        self.written_lists = {each: "".join(f"{card}\n" for card in cards) for each, cards in declared.lists.items()}
        self.default_lists = tuple(2 * [*declared.lists])[:2]

    @property
    def label(self) -> str:
        return self.title

    @compiled_property
    def _kernel(self) -> Kernel:
        return compile_game(self.declared, self._layout)

    def kernel(self) -> Kernel:
        return self._kernel

    def policy(self, name: str, rules: Rules) -> Policy | None:
        return (
            Policy(name, self._choose(name), self._layout.settings.new())
            if name in (*self._policies, "default")
            else None
        )

    def _choose(self, name: str) -> Any:
        if name not in self._policies:
            return engine_for(self._kernel).random.choose
        return compile_once(self._compiled, name, lambda: self._compile_policy(name))

    def _compile_policy(self, name: str) -> Any:
        policy_views = policy_views_with(None) if name == "default" else self.policy_views()
        return compile_policy(self._policies[name], self._kernel, policy_views, CardTable([]))

    def policy_views(self) -> PolicyViews:
        return policy_views_with(self._choose("default"))

    def styles(self) -> list[str]:
        return [name for name in self._policies if name != "default"]

    def secrets(self, state: Any, side: int) -> dict[str, Any]:
        parts = zip(_SECRET_PARTS, (state.private[1 - side], state.hidden), strict=True)
        return {f"{label}.{name}": part.own[name] for label, part in parts for name in getattr(self.declared, label)}

    def pack(self, lineups: Sequence[Lineup], rules: Rules) -> Packed:
        tables: Any = self._layout.tables.new()
        opening, declared = tables.opening, self.declared
        for name, value in rules.items():
            tables.rules[name] = value == "true" if isinstance(value, str) else value
        opening.public.status.first = NOBODY
        parts = [(opening.public, declared.public), (opening.hidden, declared.hidden)]
        for part, values in (*parts, *((private, declared.private) for private in opening.private)):
            for name, value in values.items():
                part.own[name] = np.asarray(value)
        for side, lineup in enumerate(lineups):
            tables.sizes[side] = len(lineup.cards)
            for place, card in enumerate(lineup.cards):
                for name in self._layout.numbers:
                    tables.cards[side, place][name] = card[name]
        return Packed(tables, opening)

    def mechanics(self, lineups: Sequence[Lineup], rules: Rules, side: int) -> list[str]:
        return list(self.declared.mechanics)

    def pack_without(self, mechanic: str, side: int, lineups: Sequence[Lineup], rules: Rules) -> Packed:
        packed, actions = self.pack(lineups, rules), self.declared.mechanics[mechanic]
        tables: Any = packed.tables
        tables.barred[side].count, tables.barred[side].values[: len(actions)] = len(actions), actions
        return packed

    def narrator(self, lineups: Sequence[Any], sides: tuple[str, str]) -> Narrator:
        return KitNarrator(self.declared, sides)

    def seat_view(self, lineups: Sequence[Any], sides: tuple[str, str], side: int, tables: Any) -> SeatView:
        return KitSeatView(KitNarrator(self.declared, sides), self.declared, side)

    def check_cards(self, cards: CardTable) -> None:
        gaps = ((card, name) for card in cards for name in (CLASS, *self._layout.numbers) if card[name] is None)
        Problems(f"{card.place(name)}: {card.name} needs a value for {name}" for card, name in gaps).raise_any()

    def read_list(self, source: CardList, cards: CardTable, rules: Rules, side: int | None) -> Lineup:
        problems, brought = Problems(), []
        for entry in source.entries:
            with problems.at(entry.place):
                brought += [cards.find(entry.text)] * entry.copies
        if not source.entries or len(brought) > LONGEST_LIST:
            problems.append(f"{source.origin}: a list has from 1 to {LONGEST_LIST} cards, and this has {len(brought)}")
        problems.raise_any()
        return Lineup(source, None, tuple(brought))
