"""Bakugan Battle Planet as the rest of evenmatch sees it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.bakugan.cards import COLUMNS, EFFECT_GUIDE, check_cards, core_choices, program_of, type_of
from simcore.bakugan.decks import HEADINGS, Deck, card_on, read_deck
from simcore.bakugan.imports import CODE_PREFIX, import_deck
from simcore.bakugan.mechanics import mechanics_of, pack_without
from simcore.bakugan.notation.english import describe
from simcore.bakugan.options import ENDS, OPTIONS
from simcore.bakugan.packing import pack
from simcore.bakugan.workshop import DeckWorkshop
from simcore.cards import Card, CardList, CardTable, Entry
from simcore.game import Game, Kernel, Narrator, Packed, Policy, Rules
from simcore.workshop import Workshop

if TYPE_CHECKING:
    from simcore.energy import EnergyChoices
    from simcore.user.lenses import Viewpoint

_DATA = Path(__file__).parent / "data"


class Bakugan(Game):
    name = "bakugan"
    title = "Bakugan Battle Planet"
    rules_version = 1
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
        from simcore.bakugan.kernel import KERNEL

        return KERNEL

    def policy(self, name: str, rules: Rules) -> Policy | None:
        from simcore.bakugan.policy.choose import choose
        from simcore.bakugan.policy.mind import Settings

        return Policy(name, choose, Settings.new()) if name == "default" else None

    def viewpoint(self) -> "Viewpoint":
        from simcore.bakugan.view import VIEWPOINT

        return VIEWPOINT

    def workshop(self, cards: CardTable, rules: Rules) -> Workshop:
        return DeckWorkshop(self, cards, rules)

    def energy_choices(self) -> "EnergyChoices":
        from simcore.bakugan.energy import BakuganEnergy

        return BakuganEnergy()

    def pack(self, lineups: Sequence[Deck], rules: Rules) -> Packed:
        return pack(lineups, rules)

    def mechanics(self, lineups: Sequence[Deck], rules: Rules, side: int) -> list[str]:
        return mechanics_of(lineups[side], rules)

    def pack_without(self, mechanic: str, side: int, lineups: Sequence[Deck], rules: Rules) -> Packed:
        return pack_without(mechanic, side, lineups, rules)

    def narrator(self, lineups: Sequence[Deck], sides: tuple[str, str]) -> Narrator:
        from simcore.bakugan.narration import BakuganNarrator

        return BakuganNarrator(lineups, sides)

    def check_cards(self, cards: CardTable) -> None:
        check_cards(cards)

    def suggestions(self, column: str, cards: CardTable) -> list[str]:
        return core_choices() if column == "cores" else []

    def describe(self, card: Card) -> str:
        return describe(program_of(card), type_of(card))

    def import_list(self, text: str, origin: str) -> CardList | None:
        return import_deck(text, origin)

    def cards_on(self, entry: Entry, cards: CardTable) -> list[Card]:
        return [card_on(entry, cards)]

    def read_list(self, source: CardList, cards: CardTable, rules: Rules, side: int | None) -> Deck:
        return read_deck(source, cards, rules)
