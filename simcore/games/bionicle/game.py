"""BionicleCards as the rest of evenmatch sees it."""

from collections.abc import Sequence
from functools import cache, partial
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
from simcore.errors import succeeds
from simcore.games.bionicle.cards.builder import SquadBuilder
from simcore.games.bionicle.cards.editor import SquadEditor
from simcore.games.bionicle.cards.mechanics import mechanics_of, pack_without
from simcore.games.bionicle.cards.packing import drafts_of
from simcore.games.bionicle.cards.squads import Squad, cards_on, idle_summons, read_squad
from simcore.games.bionicle.cards.table import (
    COLUMNS,
    EFFECT_GUIDE,
    HEADINGS,
    check_cards,
    effect_of,
    mask_choices,
    unplayable,
)
from simcore.games.bionicle.notation.reader import is_an_effect
from simcore.games.bionicle.options import ENDS, OPTIONS
from simcore.games.bionicle.text.english import describe
from simcore.games.bionicle.text.narration import BOARD, BionicleNarrator
from simcore.games.bionicle.text.seat_view import SquadSeatView

_DATA = Path(__file__).parent / "data"


@cache
def _practice_effects() -> list[str]:
    lines = (_DATA / "practice-effects.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


class Bionicle(Game, HasListEditor):
    name = "bionicle"
    title = "BionicleCards"
    rules_version = 1
    board = BOARD
    pace = 7_000
    side_names = ("spirit", "makuta")
    policy_names = ("default",)
    policies_folder = _DATA / "policies"
    options = OPTIONS
    ends = ENDS
    columns = COLUMNS
    class_column = "class"
    cards_file = _DATA / "cards.csv"
    effect_guide = EFFECT_GUIDE
    list_word = "squad"
    headings = HEADINGS
    lists_folder = _DATA / "squads"
    best_lists_file = _DATA / "best-squads.json"
    default_lists = ("toa-and-turaga", "brotherhood")

    def kernel(self) -> Kernel:
        from simcore.games.bionicle.kernel import KERNEL

        return KERNEL

    def policy(self, name: str, rules: Rules) -> Policy | None:
        from simcore.games.bionicle.policy.choose import choose
        from simcore.games.bionicle.policy.settings import Weights

        return Policy(name, choose, Weights.new()) if name == "default" else None

    def policy_views(self) -> PolicyViews:
        from simcore.games.bionicle.policy.view import POLICY_VIEWS

        return POLICY_VIEWS

    def describer(self) -> Describer:
        from simcore.games.bionicle.expert.describer import DESCRIBER

        return DESCRIBER

    def list_editor(self, cards: CardTable, rules: Rules) -> ListEditor:
        return SquadEditor(self, cards, rules)

    def list_builder(self, editor: ListEditor) -> ListBuilder:
        return SquadBuilder(editor)

    def pack(self, lineups: Sequence[Squad], rules: Rules) -> Packed:
        from simcore.runtime.assembly import assembled

        return assembled(self.kernel(), drafts_of([lineups], rules))

    def drafts(self, matches: Sequence[Sequence[Squad]], rules: Rules) -> Drafts:
        return drafts_of(matches, rules)

    def mechanics(self, lineups: Sequence[Squad], rules: Rules, side: int) -> list[str]:
        return mechanics_of(lineups[side])

    def pack_without(self, mechanic: str, side: int, lineups: Sequence[Squad], rules: Rules) -> Packed:
        return pack_without(mechanic, side, lineups, partial(self.pack, rules=rules))

    def narrator(self, lineups: Sequence[Squad], sides: tuple[str, str]) -> Narrator:
        return BionicleNarrator(lineups)

    def seat_view(self, lineups: Sequence[Squad], sides: tuple[str, str], side: int, tables: Any) -> SeatView:
        return SquadSeatView(BionicleNarrator(lineups), side, tables)

    def practice_effects(self, card: Card) -> Sequence[str]:
        return _practice_effects()

    def check_cards(self, cards: CardTable) -> None:
        check_cards(cards)

    def unplayable(self, cards: CardTable) -> set[str]:
        return unplayable(cards)

    def suggestions(self, column: str, cards: CardTable) -> list[str]:
        return mask_choices(cards) if column == "mask" else []

    def describe(self, card: Card) -> str:
        return describe(effect_of(card))

    def effect_numbers(self, card: Card) -> Sequence[EffectNumber]:
        return effect_of(card).numbers

    def is_an_effect(self, text: str) -> bool:
        return is_an_effect(text)

    def names_cards(self, text: str, cards: CardTable) -> bool:
        return succeeds(cards_on, Entry("", 1, text), cards)

    def cards_on(self, entry: Entry, cards: CardTable) -> list[Card]:
        return cards_on(entry, cards)

    def read_list(self, source: CardList, cards: CardTable, rules: Rules, side: int | None) -> Squad:
        return read_squad(source, cards, rules, side)

    def never_played(self, lineup: Squad, cards: CardTable) -> list[str]:
        return idle_summons(lineup)
