import zipfile
from html import escape

import openpyxl
import pandas as pd
import pytest

import analysis
from analysis.files.output import write_table

SPACES = ("office", "table", "text")


def xlsx(path, sheets, *merged):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(path)
    return path


def ods(path, rows):
    """A cell is a value, or its own XML. A row is a list of cells, or its own XML."""

    def cell(value):
        if str(value).startswith("<"):
            return value
        kind = "'string'" if isinstance(value, str) else f"'float' office:value='{value}'"
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    body = "".join(
        row if isinstance(row, str) else f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows
    )
    spaces = " ".join(f"xmlns:{name}='urn:oasis:names:tc:opendocument:xmlns:{name}:1.0'" for name in SPACES)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces} xmlns:calcext='calcext'><office:body><office:spreadsheet>"
            f"<table:table table:name='Карты'>{body}</table:table>"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def cards_in(path, game="bionicle"):
    return analysis.cards(game, cards=path).frame.set_index("name")


def test_a_designer_s_workbook_is_read_from_whichever_sheet_has_the_table(tmp_path):
    rows = [
        ["Мои карты"],
        [],
        [None, " ИМЯ ", "Жизни", "Автор", "Маска"],
        [None, "Тоа"],
        [None, "Таху", 9.0, "Я", "Пакари"],
        [None, "гали", "3,0"],
    ]
    with pytest.warns(analysis.InputWarning) as caught:
        cards = cards_in(xlsx(tmp_path / "c.xlsx", {"Заметки": [["купить", "клей"]], "Карты": rows}, "E5:E6"))
    assert [list(cards.loc[name, ["life", "mask"]]) for name in ("Tahu", "Gali")] == [[9, "Пакари"], [3, "Пакари"]]
    column, sheet = (str(each.message) for each in caught)
    assert "sheet 'Карты', cell D3: column 'Автор' is ignored" in column and "sheet 'Заметки': ignored" in sheet


def test_an_open_document_is_read_with_its_repeated_and_merged_cells(tmp_path):
    tall = "<table:table-cell table:number-rows-spanned='2' office:value-type='float' office:value='7'/>"
    blanks = "<table:table-cell table:number-columns-repeated='1024'/>"
    blanks = f"<table:table-row table:number-rows-repeated='1048000'>{blanks}</table:table-row>"
    cards = cards_in(
        ods(tmp_path / "c.ods", [["Имя", "Удар"], ["Таху", tall], ["Гали", "<table:covered-table-cell/>"], blanks])
    )
    assert list(cards.strike[["Tahu", "Gali", "Lewa"]]) == [7, 7, 3]


def test_an_error_or_a_formula_with_no_result_is_never_read_as_empty(tmp_path):
    rows = [["name", "effect", "life"], ["Tahu", "#REF!", 9], ["Gali", "=A1", "много"]]
    with pytest.raises(analysis.InputError) as caught:
        cards_in(xlsx(tmp_path / "c.xlsx", {"S": rows}))
    assert [each.partition("sheet 'S', ")[2][:26] for each in caught.value.problems] == [
        "cell B2: holds the error #",
        "cell B3: holds a formula t",
        "cell C3: life: 'много' is ",
    ]
    error = "<table:table-cell office:value-type='string' office:string-value='' calcext:value-type='error'>"
    error += "<text:p>#N/A</text:p></table:table-cell>"
    with pytest.raises(analysis.InputError, match="sheet 'Карты', cell B2: holds the error #N/A"):
        cards_in(ods(tmp_path / "c.ods", [["name", "effect"], ["Tahu", error]]))


def far_corner(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "name"
    book.save(path)


def endless_rows(path):
    cell = "<table:table-cell office:value-type='float' office:value='1' table:number-columns-repeated='9999'/>"
    ods(path, [f"<table:table-row table:number-rows-repeated='999999999'>{cell}</table:table-row>"])


def bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(51 * 2**20))


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("c.xlsx", far_corner, "cell XFD1048576: lies too far out"),
        ("c.ods", endless_rows, "lies too far out"),
        ("c.xlsx", bomb, "unpacks to more than 50 MB"),
        ("c.xlsx", lambda path: path.write_text("name,life"), "cannot be read as a workbook"),
        ("c.csv", lambda path: path.write_text("name,life\n" + "Tahu,9\n" * 50_000), "line 50001: a table has at most"),
        ("c.csv", lambda path: path.write_bytes(b" " * 21 * 2**20), "is larger than 20 MB"),
        ("c.csv", lambda path: path.write_text("name,life\n" + "Tahu,x\n" * 2000), "more problems than these 1,000"),
    ],
)
def test_past_a_limit_a_table_is_refused(tmp_path, name, write, message):
    write(tmp_path / name)
    with pytest.raises(analysis.InputError, match=message):
        cards_in(tmp_path / name)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("game", "column", "choice"), [("bionicle", "mask", "Hau"), ("bakugan", "type", "Evo")])
def test_the_template_has_notes_drop_downs_and_examples_and_reads_back_unchanged(tmp_path, game, column, choice):
    written = analysis.cards(game, out=tmp_path / "c.xlsx").frame
    pd.testing.assert_frame_equal(analysis.cards(game, cards=tmp_path / "c.xlsx").frame, written)
    book = openpyxl.load_workbook(tmp_path / "c.xlsx")
    headers = {cell.value: cell for cell in book["Cards"][1]}
    assert all(cell.comment.text for cell in headers.values())
    (check,) = (
        each for each in book["Cards"].data_validations.dataValidation if f"{headers[column].column_letter}2" in each
    )
    sheet, cells = check.formula1.replace("$", "").split("!")
    assert choice in [cell.value for (cell,) in book[sheet][cells]]
    examples = {row[:2] for row in book["How to write effects"].values if row[2]} - {("Write this", "And it means")}
    assert len(examples) > 10 and examples <= set(zip(written.effect, written.text, strict=True))


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@x", "#N/A"])
def test_text_stays_text_in_a_header_as_in_a_cell(tmp_path, text):
    frame = pd.DataFrame({text: [text], "number": [-1]})
    for name in ("t.xlsx", "t.csv"):
        write_table(frame, tmp_path / name)
    header, cell = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A"]
    assert [(each.value, each.data_type, each.quotePrefix) for each in (header, cell)] == [(text, "s", True)] * 2
    guard = "" if text[0] == "#" else "'"
    assert (tmp_path / "t.csv").read_text("utf-8-sig").split() == [f"{guard}{text},number", f"{guard}{text},-1"]


def test_a_squad_may_be_a_workbook(tmp_path):
    rows = [
        ["Рой"],
        ["Кол-во", "Имя", "Маска", "Клетка"],
        ["Бороки"],
        [2.0, "Танок", "Krana Su", None],
        [0, "Галок"],
        [None, "Cahdok & Gahdok", "-", "c3"],
    ]
    (tmp_path / "plain.txt").write_text("2 Tahnok + Krana Su\nCahdok & Gahdok @ c3")
    paths = xlsx(tmp_path / "raid.xlsx", {"S": rows}), tmp_path / "plain.txt"
    table, plain = (analysis.replay("bionicle", ["toa-strike", path]).frame for path in paths)
    pd.testing.assert_frame_equal(table, plain)


def test_a_hidden_sheet_changes_no_card(tmp_path):
    book = openpyxl.load_workbook(
        xlsx(tmp_path / "c.xlsx", {"new": [["name", "life"], ["Tahu", 9]], "old": [["name", "life"], ["Gali", 1]]})
    )
    book["old"].sheet_state = "hidden"
    book.save(tmp_path / "c.xlsx")
    with pytest.warns(analysis.InputWarning, match="sheet 'old': ignored, since it is hidden"):
        assert list(cards_in(tmp_path / "c.xlsx").life[["Tahu", "Gali"]]) == [9, 8]
