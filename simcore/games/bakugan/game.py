"""Bakugan Battle Planet as the rest of evenmatch sees it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from simcore.cards.building import HasListEditor, ListBuilder
from simcore.cards.editing import ListEditor
from simcore.contract.cards import Card, CardList, CardTable, EffectNumber, Entry
from simcore.contract.events import Narrator, SeatView
from simcore.contract.features import Describer
from simcore.contract.game import Game
from simcore.contract.kernel import Drafts, Kernel, Packed, Policy
from simcore.contract.rules import Rules
from simcore.contract.views import PolicyViews
from simcore.errors import InputError
from simcore.games.bakugan.cards import names
from simcore.games.bakugan.cards.builder import DeckBuilder
from simcore.games.bakugan.cards.decks import HEADINGS, Deck, card_on, never_played, read_deck, unplayable
from simcore.games.bakugan.cards.editor import DeckEditor
from simcore.games.bakugan.cards.imports import CODE_PREFIX, import_deck
from simcore.games.bakugan.cards.mechanics import mechanics_of, pack_without
from simcore.games.bakugan.cards.notation.grammar import NOTATION
from simcore.games.bakugan.cards.packing import drafts_of
from simcore.games.bakugan.cards.table import (
    COLUMNS,
    EFFECT_GUIDE,
    check_cards,
    core_choices,
    is_an_effect,
    program_of,
    type_of,
)
from simcore.games.bakugan.rules.options import ENDS, OPTIONS
from simcore.games.bakugan.text.english import describe
from simcore.players.energy import EnergyChoices, HasEnergy

_DATA = Path(__file__).parent / "data"


class Bakugan(Game, HasListEditor, HasEnergy):
    name = "bakugan"
    title = "Bakugan Battle Planet"
    rules_version = 2
    policy_names = ("default",)
    policies_folder = _DATA / "policies"
    options = OPTIONS
    ends = ENDS
    columns = COLUMNS
    class_column = "type"
    cards_file = _DATA / "cards.csv"
    effect_guide = EFFECT_GUIDE
    list_word = "deck"
    headings = HEADINGS
    lists_folder = _DATA / "decks"
    default_lists = ("pyrus-rush", "aquos-flow")
    list_code_prefix = CODE_PREFIX

    def kernel(self) -> Kernel:
        from simcore.games.bakugan.kernel import KERNEL

        return KERNEL

    def policy(self, name: str, rules: Rules) -> Policy | None:
        from simcore.games.bakugan.policy.choose import choose
        from simcore.games.bakugan.policy.settings import Settings

        return Policy(name, choose, Settings.new()) if name == "default" else None

    def policy_views(self) -> PolicyViews:
        from simcore.games.bakugan.policy.view import POLICY_VIEWS

        return POLICY_VIEWS

    def describer(self) -> Describer:
        from simcore.games.bakugan.expert.describer import DESCRIBER

        return DESCRIBER

    def list_editor(self, cards: CardTable, rules: Rules) -> ListEditor:
        return DeckEditor(self, cards, rules)

    def list_builder(self, editor: ListEditor) -> ListBuilder:
        return DeckBuilder(editor)

    def energy_choices(self) -> EnergyChoices:
        from simcore.games.bakugan.policy.energy import BakuganEnergy

        return BakuganEnergy()

    def pack(self, lineups: Sequence[Deck], rules: Rules) -> Packed:
        from simcore.runtime.assembly import assembled

        return assembled(self.kernel(), drafts_of([lineups], rules))

    def drafts(self, matches: Sequence[Sequence[Deck]], rules: Rules) -> Drafts:
        return drafts_of(matches, rules)

    def mechanics(self, lineups: Sequence[Deck], rules: Rules, side: int) -> list[str]:
        return mechanics_of(lineups[side], rules)

    def pack_without(self, mechanic: str, side: int, lineups: Sequence[Deck], rules: Rules) -> Packed:
        return pack_without(mechanic, side, lineups, partial(self.pack, rules=rules))

    def narrator(self, lineups: Sequence[Deck], sides: tuple[str, str]) -> Narrator:
        from simcore.games.bakugan.text.narration import BakuganNarrator

        return BakuganNarrator(lineups, sides)

    def seat_view(self, lineups: Sequence[Deck], sides: tuple[str, str], side: int, tables: Any) -> SeatView:
        from simcore.games.bakugan.text.seat_view import DeckSeatView

        return DeckSeatView(lineups, sides, side, tables)

    def check_cards(self, cards: CardTable) -> None:
        check_cards(cards)

    def unplayable(self, cards: CardTable) -> set[str]:
        return unplayable(cards)

    def suggestions(self, column: str, cards: CardTable) -> list[str]:
        return core_choices() if column == "cores" else []

    def describe(self, card: Card) -> str:
        return describe(program_of(card), type_of(card))

    def effect_numbers(self, card: Card) -> Sequence[EffectNumber]:
        return NOTATION.numbers(card["effect"] or "")

    def is_an_effect(self, text: str) -> bool:
        return is_an_effect(text)

    def cards_called(self, text: str, cards: CardTable) -> list[Card]:
        return names.cards_called(text, cards)

    def card_labels(self, card: Card) -> list[str]:
        return names.labels_of(card)

    def no_such_card(self, text: str, cards: CardTable) -> InputError:
        return names.no_such_card(text, cards)

    def import_list(self, text: str, origin: str) -> CardList | None:
        return import_deck(text, origin)

    def cards_on(self, entry: Entry, cards: CardTable) -> list[Card]:
        return [card_on(entry, cards)]

    def read_list(self, source: CardList, cards: CardTable, rules: Rules, side: int | None) -> Deck:
        return read_deck(source, cards, rules)

    def never_played(self, lineup: Deck, cards: CardTable) -> list[str]:
        return never_played(lineup, cards)
