"""The spreadsheet that a user's own game takes its cards from."""

import re

import openpyxl
import pytest

import analysis
from analysis.files.cards.own_table import read_own_cards

TABLE = 'Name,Mana cost,Type,Flying,Luck,Text\nImp,1,beast,yes,0.5,"Small, quick"\nЖук,,spell,no,2,\n'
CARDS = {
    "Imp": {"mana_cost": 1, "type": "beast", "flying": True, "luck": 0.5, "text": "Small, quick", "id": "Imp"},
    "Жук": {"mana_cost": 0, "type": "spell", "flying": False, "luck": 2, "text": None, "id": "Жук"},
}


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "cards.csv").write_text(text, encoding=encoding)
    return read_own_cards(tmp_path / "cards.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE, "utf-8"),
        (TABLE.replace("Name", "Card name").replace("yes", "TRUE"), "utf-16"),
        (TABLE.replace("0.5", "5.0E-01"), "utf-8"),
        (TABLE.replace("0.5", "50%").replace(",2,", ",200 %,"), "utf-8"),
        ("My cards\n\n" + TABLE + "Total,1,,,2.5,\n", "utf-8-sig"),
        (TABLE.replace(",", ";").replace("0.5", "0,5").replace("Small;", "Small,").replace(";1;", ";1,0;"), "utf-8"),
    ],
)
def test_each_column_gets_its_kind_however_the_file_was_saved(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == CARDS


def test_a_workbook_gives_the_same(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Mana cost", "Type", "Flying", "Luck", "Text"])
    book.active.append(["Imp", 1.0, "beast", True, 0.5, "Small, quick"])
    book.active.append(["Жук", None, "spell", False, 2])
    book.save(tmp_path / "cards.xlsx")
    assert read_own_cards(tmp_path / "cards.xlsx") == CARDS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,cost\nA,1\nB,2\nC,3x\n", "line 4, cell B4: cost: '3x' is not a number"),
        ("name,cost\nA,1.000\n", "'1.000' is ambiguous"),
        ("name,cost\nA,1\na,2\n", "line 3: 'a' was already given at"),
        ("name,cost,type\n,1,beast\nA,1,beast\n", "the card has no name"),
        ("name,cost,Cost\nA,1,2\n", "columns 2 and 3 are both cost"),
        ("name,text\nA,Deal 2, then draw\n", "is under no header"),
        ("title,cost\nA,1\n", "It needs a column called name"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_place_and_the_cause(tmp_path, text, message):
    with pytest.raises(analysis.InputError, match=re.escape(message)):
        read(tmp_path, text)
