"""Writes cards as a workbook for a designer to edit: with notes, drop-downs, and the notation by example."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from analysis.files.cards.rows import DERIVED_COLUMNS, GUIDE_SHEET
from analysis.files.cards.tables import shipped_cards
from analysis.files.output import as_text, workbook_of
from simcore.contract.cards import EFFECT, Card, CardTable, Column
from simcore.contract.game import Game
from simcore.contract.values import Choice, Whole

if TYPE_CHECKING:
    import pandas as pd

_CHOICES_SHEET = "Choices"
_SPARE_ROWS = 500
"""Below the cards, for new ones."""
_NOTES = {
    "id": "Says which card a row changes. A new id adds a card.",
    "name": "With an id beside it, this renames the card.",
    "aliases": "Other names for it, parted by |.",
    EFFECT: f"In the notation of the sheet '{GUIDE_SHEET}'. Empty means no effect.",
    "text": "The effect in English, as it was when this file was written. It is not read back.",
    "playable": "It is not read back.",
}


def write_template(game: Game, cards: CardTable, frame: "pd.DataFrame", path: Path) -> None:
    """`frame` holds the rows to write, and `cards` all that the drop-downs may offer."""
    with workbook_of(frame, path, "Cards") as sheet:
        sheet.freeze_panes = "C2"
        if any(column.name == EFFECT for column in game.columns):
            _add_guide(game, sheet.parent.create_sheet(GUIDE_SHEET))
        choices = sheet.parent.create_sheet(_CHOICES_SHEET)
        choices.sheet_state = "hidden"
        columns = {column.name: column for column in game.columns}
        for header in sheet[1]:
            column, last = columns.get(header.value), len(frame) + 1 + _SPARE_ROWS
            note = "\n".join(filter(None, [_NOTES.get(header.value), _about(column) if column else None]))
            header.comment = Comment(note, "evenmatch", height=170, width=340)
            if column and (check := _check_for(column, game.suggestions(column.name, cards), choices)):
                check.add(f"{header.column_letter}2:{header.column_letter}{last}")
                sheet.add_data_validation(check)
            for (cell,) in sheet.iter_rows(2, len(frame) + 1, header.column, header.column):
                if header.value in DERIVED_COLUMNS:
                    cell.font = Font(color="777777")
                elif column and not isinstance(column.kind, Whole):
                    cell.number_format = "@"


def _about(column: Column) -> str:
    return "\n".join(
        filter(None, [column.about, "The shipped values are assumed, and model-written." if column.assumed else ""])
    )


def _check_for(column: Column, suggestions: Sequence[str], choices: Any) -> DataValidation | None:
    """A list only warns, since other spellings are read too."""
    kind = column.kind
    if words := (kind.words if isinstance(kind, Choice) else suggestions):
        place = choices.max_column + 1 if choices["A1"].value else 1
        for row, word in enumerate(words, 1):
            as_text(choices.cell(row, place, word))
        letter = get_column_letter(place)
        source = f"{_CHOICES_SHEET}!${letter}$1:${letter}${len(words)}"
        return DataValidation(
            type="list", formula1=source, allow_blank=True, errorStyle="warning", showErrorMessage=True
        )
    if isinstance(kind, Whole) and not kind.words:
        limits: dict[str, Any] = {"formula1": kind.low, "formula2": kind.high}
        error = f"Write a whole number from {kind.low} to {kind.high}."
        return DataValidation(
            type="whole", operator="between", allow_blank=True, showErrorMessage=True, error=error, **limits
        )
    return None


def _add_guide(game: Game, sheet: Any) -> None:
    check = f"To see how yours are understood, run: evenmatch cards {game.name} --cards THIS-FILE.xlsx"
    for row, line in enumerate([*game.effect_guide, check], 1):
        sheet.cell(row, 1, line)
        sheet.merge_cells(start_row=row, end_row=row, start_column=1, end_column=3)
        sheet.row_dimensions[row].height = 32
    sheet.append([])
    sheet.append(["Write this", "And it means", "As on"])
    for cell in sheet[sheet.max_row]:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="E3F0F7")
    for card in _examples(shipped_cards(game)):
        sheet.append([card[EFFECT], game.describe(card), f"{card.name} ({card[game.class_column]})"])
    for letter, width in zip("ABC", (48, 70, 30), strict=True):
        sheet.column_dimensions[letter].width = width
        for cell in sheet[letter]:
            cell.alignment = Alignment(wrap_text=True, vertical="top")


def _examples(cards: Iterable[Card]) -> list[Card]:
    """From the simplest on, each that uses a word which none before it has."""
    known, examples = set[str](), []
    for card in sorted((card for card in cards if card[EFFECT]), key=lambda card: len(card[EFFECT])):
        if words := set(re.findall("[a-z]+|;", re.sub('".*?"', "", card[EFFECT].lower()))) - known:
            known |= words
            examples.append(card)
    return examples
