"""A user's game as the rest of evenmatch sees it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from simcore.cards.building import HasListEditor, ListBuilder
from simcore.cards.editing import ListEditor
from simcore.compiler.locking import compile_once, compiled_property
from simcore.compiler.user_code.digest import CodeDigest, globals_in, nested_code
from simcore.compiler.user_code.source import keep_sources
from simcore.contract.cards import EFFECT, Card, CardList, CardTable, Lineup
from simcore.contract.events import SeatView
from simcore.contract.features import Describer
from simcore.contract.game import Game
from simcore.contract.kernel import Drafts, Kernel, Packed, Policy
from simcore.contract.rules import End, Rules
from simcore.contract.status import NOBODY
from simcore.contract.views import PolicyViews
from simcore.errors import InputError, Problems, fold
from simcore.kit.assembly import Packer
from simcore.kit.card_pool import TEXT, KitLineup
from simcore.kit.decks.building import DeckBuilder, DeckEditor
from simcore.kit.decks.rules import LONGEST_LIST, DeckRules, Tally
from simcore.kit.declared import check_declaration, options_of, policies_of, setting
from simcore.kit.features import describer_for
from simcore.kit.kernel import compile_game
from simcore.kit.layout import Layout
from simcore.kit.named_actions import BUY, EACH_CARD, with_card, with_name, with_number, wordings_of
from simcore.kit.narration import KitNarrator, KitSeatView
from simcore.kit.pile_fields import numbers_in
from simcore.kit.piles import MOST_IN_A_PILE, append
from simcore.kit.plain_views import as_plain_python
from simcore.kit.views import GameViews
from simcore.players.user_policy import compile_policy
from simcore.runtime.engine import engine_for

_SECRET_PARTS = ("private", "hidden")
_EVERY_BIT = -1


class KitGame(Game, HasListEditor):
    is_own, rules_version = True, 1
    ends: tuple[End, ...] = (
        End("rules", "the rules say so"),
        End("turn-limit", "the turn limit is reached"),
        End("endless", "play goes on and on"),
    )

    def __init__(self, declared: Any, file: Path | None) -> None:
        name = f"{file}:{declared.__name__}" if file else declared.__name__
        check_declaration(declared, name)
        keep_sources(declared)
        self.file, self.declared, self.layout, self._policies = file, declared, Layout(declared), policies_of(declared)
        self._compiled: dict[str, Any] = {}
        self._pool, self.views = self.layout.pool, GameViews(declared, self.layout)
        self._deck_rules = DeckRules(**given) if (given := setting(declared, "deck_rules")) else None
        self.name, self.title, self.side_names = name, declared.__name__, tuple(declared.sides)
        self.options, self.pace = options_of(declared), setting(declared, "pace")
        self.columns, self.class_column = self._pool.columns, self._pool.class_column
        self.ends += (
            (End("pile-limit", f"a pile grows past {MOST_IN_A_PILE} cards"),) if self.layout.piles.fields else ()
        )
        self.list_word = "deck" if self.layout.piles.fields or self._deck_rules else "list"
        self.policy_names, self.has_a_policy = tuple(self._policies), "default" in self._policies
        self.has_secrets, self.written_cards = bool(declared.private or declared.hidden), self._pool.written
        self.written_lists = {each: self._list_text(cards) for each, cards in declared.lists.items()}
        self.default_lists = tuple(2 * [*declared.lists])[:2]

    def _list_text(self, cards: Sequence[str]) -> str:
        if not self.layout.has_pool:
            return "".join(f"{card}\n" for card in cards)
        return "".join(f"{len(list(copies))} {card}\n" for card, copies in groupby(cards))

    @property
    def label(self) -> str:
        return self.title

    @compiled_property
    def _kernel(self) -> Kernel:
        kernel, found = compile_game(self.declared, self.layout, self.views)
        problems = Problems(found)
        if problems and self.has_a_policy:
            with problems.at():
                self._compile_policy("default", kernel)
        problems.raise_any()
        return kernel

    def kernel(self) -> Kernel:
        return self._kernel

    def policy(self, name: str, rules: Rules) -> Policy | None:
        is_known = name in (*self._policies, "default")
        return Policy(name, self._choose(name), self.layout.settings.new()) if is_known else None

    def _choose(self, name: str) -> Any:
        if name not in self._policies:
            return engine_for(self._kernel).random.choose
        return compile_once(self._compiled, name, lambda: self._compile_policy(name, self._kernel))

    def _compile_policy(self, name: str, kernel: Kernel) -> Any:
        policy_views = self.views.for_a_policy(None) if name == "default" else self.policy_views()
        return compile_policy(self._policies[name], kernel, policy_views, CardTable([]))

    def policy_views(self) -> PolicyViews:
        return self.views.for_a_policy(self._choose("default"))

    def describer(self) -> Describer | None:
        return self._describer

    @compiled_property
    def _describer(self) -> Describer | None:
        return describer_for(self._kernel, self.declared, self.layout) if self.layout.names_actions else None

    def styles(self) -> list[str]:
        return [name for name in self._policies if name != "default"]

    def secrets(self, state: Any, side: int) -> dict[str, Any]:
        parts = zip(_SECRET_PARTS, (state.private[1 - side], state.hidden), strict=True)
        return {f"{label}.{name}": part.own[name] for label, part in parts for name in numbers_in(self.declared, label)}

    @cached_property
    def _opening(self) -> Any:
        opening: Any = self.layout.state.new()
        opening.public.status.first = NOBODY
        parts = [("public", opening.public), ("hidden", opening.hidden), *(("private", e) for e in opening.private)]
        for label, part in parts:
            for name, value in numbers_in(self.declared, label).items():
                part.own[name] = np.asarray(value)
        entries, put = {fold(name): entry for name, entry in self._pool.entries.items()}, as_plain_python(append)
        for place in self.layout.piles.places:
            for name in place.field.contents[place.position]:
                put(opening, place.pile, entries[fold(name)])
        return opening

    def pack(self, lineups: Sequence[KitLineup], rules: Rules) -> Packed:
        tables = Packer(self.layout, self._opening).tables(lineups, rules)
        return Packed(tables, tables.opening)

    def drafts(self, matches: Sequence[Sequence[KitLineup]], rules: Rules) -> Drafts:
        return Packer(self.layout, self._opening).drafts(matches, rules)

    def mechanics(self, lineups: Sequence[KitLineup], rules: Rules, side: int) -> list[str]:
        return list(self._mechanics(lineups, side))

    def _mechanics(self, lineups: Sequence[KitLineup], side: int) -> dict[str, list[tuple[int, int]]]:
        """By name: each mask and value to forbid. A card that is in no list can only be weighed by forbidding it."""
        declared, found = dict(self.declared.mechanics), dict[str, list[tuple[int, int]]]()
        if BUY in wordings_of(self.declared) and not any(EACH_CARD in name for name in declared):
            declared[f"buying {EACH_CARD}"] = [BUY]
        for name, actions in declared.items():
            barred = list(map(self._barred, actions))
            if EACH_CARD not in name or not (self.layout.names_actions and lineups):
                found[name] = barred
                continue
            for card in lineups[side].reserves():
                mask, value = with_card(1 + lineups[0].pool.ranks[card.id])
                found[name.replace(EACH_CARD, card.name)] = [(mask | each, value | its) for each, its in barred]
        return found

    def _barred(self, action: int | str) -> tuple[int, int]:
        if isinstance(action, int):
            return with_number(action) if self.layout.names_actions else (_EVERY_BIT, action)
        names = list(wordings_of(self.declared))
        return with_name(names.index(action)) if action in names else with_card(self._pool.entries[action])

    def pack_without(self, mechanic: str, side: int, lineups: Sequence[KitLineup], rules: Rules) -> Packed:
        packed, (masks, values) = self.pack(lineups, rules), zip(*self._mechanics(lineups, side)[mechanic], strict=True)
        tables: Any = packed.tables
        barred = tables.barred[side]
        barred.count, barred.masks[: len(masks)], barred.values[: len(masks)] = len(masks), masks, values
        return packed

    def narrator(self, lineups: Sequence[Any], sides: tuple[str, str]) -> KitNarrator:
        cards = [*lineups[0].pool, *self._pool.variants_in(lineups)] if self.layout.has_pool else []
        return KitNarrator(self.declared, self.layout, cards, sides)

    def seat_view(self, lineups: Sequence[Any], sides: tuple[str, str], side: int, tables: Any) -> SeatView:
        return KitSeatView(self.narrator(lineups, sides), side)

    def describe(self, card: Card) -> str:
        return next((card.texts[name] for name in (TEXT, EFFECT) if name in card.texts), "")

    def suggestions(self, column: str, cards: CardTable) -> list[str]:
        is_a_category = column in self._pool.categories
        return sorted({card[column] for card in cards if card[column]}) if is_a_category else []

    def check_cards(self, cards: CardTable) -> None:
        if self.layout.has_pool:
            self._pool.check(cards)
        needed = (self.class_column, *(() if self.layout.has_pool else self._pool.numbers))
        gaps = ((card, name) for card in cards for name in needed if card[name] is None)
        Problems(f"{card.place(name)}: {card.name} needs a value for {name}" for card, name in gaps).raise_any()

    def lineups_without_lists(self, cards: CardTable) -> tuple[Lineup, ...]:
        empty = self._lineup(CardList("no list", "no list", ()), (), cards)
        return (empty, empty) if self.layout.has_pool and not self.default_lists else ()

    def read_list(self, source: CardList, cards: CardTable, rules: Rules, side: int | None) -> Lineup:
        problems, brought = Problems(), []
        for entry in source.entries:
            with problems.at(entry.place):
                brought += [cards.find(entry.text)] * entry.copies
        if (self.default_lists and not source.entries) or len(brought) > LONGEST_LIST:
            raise InputError(
                *problems, f"{source.origin}: a list has from 1 to {LONGEST_LIST} cards, and this has {len(brought)}"
            )
        if self._deck_rules and not problems:
            problems += (f"{source.origin}: {fault}" for fault in Tally(self._deck_rules, brought).faults())
        problems.raise_any()
        return self._lineup(source, tuple(brought), cards)

    def _lineup(self, source: CardList, held: tuple[Card, ...], cards: CardTable) -> KitLineup:
        if self not in cards.notes:
            words = self._words_in_the_code if self.layout.has_pool else set()
            named = self._pool.named_by(cards, words) if self.layout.has_pool else ()
            cards.notes[self] = tuple(cards if "all_cards" in words else named)
        return KitLineup(source, None, held, cards, cards.notes[self])

    @cached_property
    def _words_in_the_code(self) -> set[str]:
        """Whatever could bring a card into play: `all_cards`, and names in quotes and in piles."""
        digest = CodeDigest(self.declared)
        codes = [code for function in digest.functions for code in nested_code(function.__code__)]
        words = {"all_cards"} & {name for code in codes for name in code.co_names}
        words.update(name for field in self.layout.piles.fields for pile in field.contents for name in pile)
        constants = [each for code in codes for each in code.co_consts]
        constants += (each.__globals__.get(name) for each in digest.functions for name in globals_in(each.__code__))
        return words | {*_texts_in(constants)}

    def list_editor(self, cards: CardTable, rules: Rules) -> ListEditor:
        return DeckEditor(self, cards, rules, self._deck_rules) if self._deck_rules else ListEditor(self, cards, rules)

    def list_builder(self, editor: ListEditor) -> ListBuilder:
        return DeckBuilder(editor) if isinstance(editor, DeckEditor) else ListBuilder(editor)


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        yield from (text for each in value for text in _texts_in(each))
