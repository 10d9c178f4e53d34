"""BionicleCards as the rest of evenmatch sees it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.bionicle.cards import COLUMNS, EFFECT_GUIDE, HEADINGS, check_cards, mask_choices
from simcore.bionicle.english import describe
from simcore.bionicle.mechanics import mechanics_of, pack_without
from simcore.bionicle.narration import BOARD, BionicleNarrator
from simcore.bionicle.notation import compile_effect
from simcore.bionicle.options import ENDS, OPTIONS
from simcore.bionicle.packing import pack
from simcore.bionicle.squads import Squad, cards_on, read_squad
from simcore.bionicle.workshop import SquadWorkshop
from simcore.cards import Card, CardList, CardTable, Entry
from simcore.game import Game, Kernel, Narrator, Packed, Policy, Rules
from simcore.workshop import Workshop

if TYPE_CHECKING:
    from simcore.user.lenses import Viewpoint

_DATA = Path(__file__).parent / "data"


class Bionicle(Game):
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
    default_lists = ("toa-and-turaga", "brotherhood")

    def kernel(self) -> Kernel:
        from simcore.bionicle.kernel import KERNEL

        return KERNEL

    def policy(self, name: str, rules: Rules) -> Policy | None:
        from simcore.bionicle.policy.choose import choose
        from simcore.bionicle.policy.mind import Weights

        return Policy(name, choose, Weights.new()) if name == "default" else None

    def viewpoint(self) -> "Viewpoint":
        from simcore.bionicle.view import VIEWPOINT

        return VIEWPOINT

    def workshop(self, cards: CardTable, rules: Rules) -> Workshop:
        return SquadWorkshop(self, cards, rules)

    def pack(self, lineups: Sequence[Squad], rules: Rules) -> Packed:
        return pack(lineups, rules)

    def mechanics(self, lineups: Sequence[Squad], rules: Rules, side: int) -> list[str]:
        return mechanics_of(lineups[side])

    def pack_without(self, mechanic: str, side: int, lineups: Sequence[Squad], rules: Rules) -> Packed:
        return pack_without(mechanic, side, lineups, rules)

    def narrator(self, lineups: Sequence[Squad], sides: tuple[str, str]) -> Narrator:
        return BionicleNarrator(lineups)

    def check_cards(self, cards: CardTable) -> None:
        check_cards(cards)

    def suggestions(self, column: str, cards: CardTable) -> list[str]:
        return mask_choices(cards) if column == "mask" else []

    def describe(self, card: Card) -> str:
        return describe(compile_effect(card["effect"]))

    def cards_on(self, entry: Entry, cards: CardTable) -> list[Card]:
        return cards_on(entry, cards)

    def read_list(self, source: CardList, cards: CardTable, rules: Rules, side: int | None) -> Squad:
        return read_squad(source, cards, rules, side)
