"""Card tables, tables of variants and study files as people keep them."""

import zipfile

import pandas as pd
import pytest
import xlsxwriter

import analysis
from tests.analysis.batch.test_study_files import HEAD, studies_of
from tests.analysis.files.test_workbooks import cards_in, ods, xlsx
from tests.release.surface import command
from tests.support import setup_of

pytestmark = pytest.mark.filterwarnings("error::analysis.InputWarning")


def changed(file, game="bionicle", **options):
    """By id and column: the values that differ from the shipped ones."""
    cards = setup_of(game, cards=file, **options).cards.table
    return {(card.id, name): card[name] for card in cards for name in card.values if card[name] != card.shipped[name]}


@pytest.mark.parametrize(
    "text",
    [
        "Card,Life / Tahu,9",
        "Card Name;HP / Tahu;9",
        "Name,Type,HP / Tahu,Toa,9",
        "name,life / Tahu,9.000000000000002",
        "name;life / Tahu;8,999999999999998",
        "name,life / Tahu,9 / Total,9",
        "id,name,life / TOA-1,Tahu,9 / Average,,9",
    ],
)
def test_other_headers_rounding_errors_and_totals_change_nothing(saved, text):
    assert changed(saved("cards.csv", text)) == {("TOA-1", "life"): 9}


def test_the_usual_words_for_the_columns_are_understood(saved):
    row = "Tahu,toa,9,5,3,enemy: wound 1"
    assert changed(saved("a.csv", f"Name,Type,HP,Attack,Speed,Ability / {row}")) == changed(
        saved("b.csv", f"name,class,life,strike,move,effect / {row}")
    )
    assert changed(None, set="Tahu.HP=9") == {("TOA-1", "life"): 9}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,life,Type / Tahu,9,Fire", "column 'Type' is ignored. None of its cells"),
        ("name,life,Ability / Tahu,9,Burns all around him", "column 'Ability' is ignored"),
        ("name,life,Ability / Tahu,9,", "column 'Ability' is ignored"),
        ("name,HP,life / Tahu,3,9", "column 'HP' is ignored"),
        ("name,life / Tahu,9 / Last changed in May, by Ann", "line 3: 'Last changed in May' is taken for a note"),
        ("name,life / Tahu,9 / ,9", "line 3: has no name, and is taken for a row of totals"),
    ],
)
def test_what_only_looks_like_a_value_is_left_out_aloud(saved, text, message):
    with pytest.warns(analysis.InputWarning, match=message):
        assert changed(saved("cards.csv", text)) == {("TOA-1", "life"): 9}


@pytest.mark.parametrize(
    ("game", "table", "helper"),
    [
        ("bionicle", [["name", "life"], ["Tahu", 9]], [["Tahu", "rahi", "tahu.png"]]),
        ("bionicle", [["Name", "HP"], ["Tahu", 9]], [["Tahu", "toa", "a.png"], ["Fire", "element", "b.png"]]),
        ("bakugan", [["id", "cost"], ["BB-91", 9]], [["Pyrus", "Faction", "a.png"], ["Fireball", "Action", "b.png"]]),
    ],
)
def test_a_helper_sheet_is_ignored(tmp_path, game, table, helper):
    file = xlsx(tmp_path / "c.xlsx", {"Icons": [["Name", "Type", "Icon File"], *helper], "Cards": table})
    with pytest.warns(analysis.InputWarning) as caught:
        assert list(changed(file, game).values()) == [9]
    assert any("sheet 'Icons': ignored" in str(each.message) for each in caught)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("bionicle", "name,effect,aliases / Lewa,enemy within 2: wound 2, close"),
        ("bionicle", "name,effect,aliases / Lewa,enemy within 2: wound 2,close"),
        ("bionicle", "name;effect;aliases / Lewa;enemy: wound 2; always: strike +1"),
        ("bakugan", "id,effect,aliases / BB-91,power +200, draw 1"),
    ],
)
def test_an_effect_that_a_separator_has_cut_is_refused(saved, game, text):
    with pytest.raises(analysis.InputError, match=r"line 2, cell B2: .* is cut into two cells"):
        changed(saved("cards.csv", text), game)


def test_quotes_settle_where_an_effect_ends_and_odd_spacing_gets_a_warning(saved):
    assert changed(saved("a.csv", 'name,effect,aliases / Lewa,"enemy: wound 2",close'))["TOA-3", "aliases"] == "close"
    with pytest.warns(analysis.InputWarning, match="the effect ends before 'clsoe'"):
        changed(saved("b.csv", "name,effect,aliases / Lewa,enemy: wound 2, clsoe"))


def test_tables_are_laid_over_each_other_in_order(saved):
    first, second = saved("a.csv", "name,life,strike / Tahu,9,5"), saved("b.csv", "name,life / Tahu,11")
    frame = pd.DataFrame({"name": ["Tahu"], "life": [11]})
    for cards in ([first, second], [first, frame]):
        assert changed(cards) == {("TOA-1", "life"): 11, ("TOA-1", "strike"): 5}
    done = command("cards", "bionicle", "--cards", second, "--cards", first, "--cards", second, "--out", "c.csv")
    assert done.returncode == 0 and list(cards_in("c.csv").loc["Tahu", ["life", "strike"]]) == [11, 5]


def test_any_other_flag_that_is_repeated_gets_a_warning():
    assert (
        "--games is given 2 times, and only the last one, 7," in command("play", "pig", "--games=5", "--games=7").stderr
    )


def test_a_bare_evo_is_found_by_the_lists_or_by_its_faction_and_never_guessed(saved):
    meant = {("BB-265", "cost"): 9}
    assert changed(None, "bakugan", set="Hyper Dragonoid.cost=9") == meant
    assert changed(saved("a.csv", "name,cost / Hyper Dragonoid,9"), "bakugan") == meant
    cards = analysis.cards("bakugan", cards=saved("b.csv", "name,faction,cost / Hyper Dragonoid,Pyrus,9")).frame
    assert cards.set_index("id").cost["BB-265"] == 9
    for options in ({"cards": "a.csv"}, {"set": "Hyper Dragonoid.cost=9"}):
        with pytest.raises(analysis.InputError, match=r"fits several cards.*BR-124 \(Haos\).*BB-265 \(Pyrus\)"):
            analysis.cards("bakugan", **options)


def test_a_change_to_a_card_that_is_in_neither_list_gets_a_warning(saved):
    for options in ({"set": "Kapura.life=9"}, {"cards": saved("a.csv", "name,life / Tahu,9 / Kapura,9")}):
        with pytest.warns(analysis.InputWarning, match=r": Kapura \(.*\) is changed, but is in neither list"):
            setup_of("bionicle", **options)
    with pytest.warns(analysis.InputWarning, match="Kapura .* is changed, but is in neither list"):
        analysis.compare("bionicle", variant="Tahu.life=9; Kapura.life=9", games=1)
    assert len(changed(None, set="matoran.life+=1")) > 5


@pytest.mark.parametrize("write", ["write_formula", "write_array_formula"])
def test_the_zero_that_stands_for_a_formula_s_result_is_refused(tmp_path, write):
    with xlsxwriter.Workbook(tmp_path / "c.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["name", "strike", "move"], ["Tahu", 0, 0], ["Gali", 0, 0]]):
            sheet.write_row(number, 0, row)
        getattr(sheet, write)("B2" if write == "write_formula" else "B2:B3", "=1+2")
        sheet.write_formula("C2", "=1+2", None, 3)
    with pytest.raises(analysis.InputError, match="cell B2: holds a formula that was never worked out") as caught:
        cards_in(tmp_path / "c.xlsx")
    assert len(caught.value.problems) == (1 if write == "write_formula" else 2)


def rewritten(path, *pairs):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in pairs:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return path


def test_a_zero_that_a_spreadsheet_worked_out_is_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "c.xlsx") as book:
        book.add_worksheet().write_row(0, 0, ["name", "strike"])
        book.worksheets()[0].write_row(1, 0, ["Tahu", "=1-1"])
    assert changed(rewritten(tmp_path / "c.xlsx", (' fullCalcOnLoad="1"', ""))) == {("TOA-1", "strike"): 0}


def test_an_open_document_s_formula_needs_the_result_that_it_shows(tmp_path):
    cell = "<table:table-cell table:formula='of:=1-1' office:value-type='float' office:value='0'>{}</table:table-cell>"
    assert changed(ods(tmp_path / "a.ods", [["name", "strike"], ["Tahu", cell.format("<text:p>0</text:p>")]]))
    with pytest.raises(analysis.InputError, match="cell B2: holds a formula that was never"):
        changed(ods(tmp_path / "b.ods", [["name", "strike"], ["Tahu", cell.format("")]]))


def test_strict_open_xml_and_a_line_break_in_a_cell_are_read(tmp_path):
    usual, strict = "http://schemas.openxmlformats.org", "http://purl.oclc.org/ooxml"
    file = rewritten(
        xlsx(tmp_path / "c.xlsx", {"S": [["name", "effect"], ["Tahu", "enemy: BREAK wound 7"]]}),
        (f"{usual}/spreadsheetml/2006/main", f"{strict}/spreadsheetml/main"),
        (f"{usual}/officeDocument/2006/relationships", f"{strict}/officeDocument/relationships"),
        ("BREAK", "_x000D_\n"),
    )
    assert changed(file) == {("TOA-1", "effect"): "enemy: wound 7"}


@pytest.mark.parametrize("number", [1e10, -1e10, 1e300])
@pytest.mark.parametrize("shown_as", ["[h]:mm:ss", "yyyy-mm-dd"])
def test_a_huge_time_harms_nothing(tmp_path, number, shown_as):
    with xlsxwriter.Workbook(tmp_path / "c.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "life", "Played"])
        sheet.write_row(1, 0, ["Tahu", 9])
        sheet.write(1, 2, number, book.add_format({"num_format": shown_as}))
    with pytest.warns(analysis.InputWarning, match="column 'Played' is ignored"):
        assert changed(tmp_path / "c.xlsx") == {("TOA-1", "life"): 9}


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        *((name, 1251) for name in ("Ян", "Я", "Онуа", "Лева", "Тоа Огня")),
        *((name, 1252) for name in ("Müller", "Tahú", "Éa", "Ação")),
    ],
)
def test_a_short_file_is_read_in_each_encoding_and_a_code_page_is_named(saved, name, code_page):
    def aliases_in(encoding):
        return changed(saved("cards.csv", f"name,aliases / Tahu,{name}", encoding))["TOA-1", "aliases"]

    with pytest.warns(analysis.InputWarning, match=f"is read as Windows-{code_page}"):
        assert aliases_in(f"cp{code_page}") == name
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
        assert aliases_in(encoding) == name


@pytest.mark.parametrize("line", ["games = 100.000", "grid.games = [1.000]", "set.Tahu.life = 1.000"])
def test_a_point_that_may_mark_thousands_is_refused_in_a_study_file(saved, line):
    with pytest.raises(analysis.InputError, match=r"\.000' is ambiguous"):
        analysis.run(saved("s.toml", HEAD + line), dry_run=True)


@pytest.mark.parametrize(
    "ending",
    [
        "Total,20",
        "Итого:,20",
        ",20",
        "Average,10",
        "These were tried on Friday.,",
        "Note: ask Ann, then run again",
        "Made by Ann",
    ],
)
def test_a_total_or_a_closing_note_is_no_variant(saved, ending):
    saved("v.csv", f"name,Tahu.life / As it stands, / weak,9 / strong,11 / {ending}")
    with pytest.warns(analysis.InputWarning, match="line 5: .*taken for a"):
        assert list(studies_of(HEAD + "variants = 'v.csv'")) == ["mine: As it stands", "mine: weak", "mine: strong"]


@pytest.mark.parametrize(
    "text",
    [
        "Lewa.effect,name / enemy: wound 2, close",
        "changes,name / Tahu.life=9, Gali.life=3",
        "changes,name / Lewa.effect=enemy: wound 2, close",
    ],
)
def test_a_variant_that_a_separator_has_cut_is_refused(saved, text):
    saved("v.csv", text)
    with pytest.raises(analysis.InputError, match="is cut into two"):
        studies_of(HEAD + "variants = 'v.csv'")


def test_a_variant_with_no_name_and_nothing_but_dashes_is_warned_of(saved):
    saved("v.csv", "name,Tahu.life / ,- / weak,9")
    with pytest.warns(analysis.InputWarning, match="line 2: this row changes nothing"):
        studies_of(HEAD + "variants = 'v.csv'")


def test_true_and_false_may_be_in_the_spreadsheet_s_language(saved):
    saved("v.csv", "name;by_card / a;ИСТИНА / b;ЛОЖЬ")
    assert [each["by_card"] for each in studies_of(HEAD + "variants = 'v.csv'").values()] == [True, False]
    for word, value in (("ИСТИНА", "true"), ("ЛОЖЬ", "false")):
        assert setup_of("bakugan", rule=f"team_attack={word}").rules["team_attack"] == value
