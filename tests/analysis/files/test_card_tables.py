import pandas as pd
import pytest

import analysis

TABLE = 'name,life,effect\nТаху,9,"enemy: wound 1, close"\nGali,3,\n'


@pytest.fixture
def read(tmp_path):
    def cards(content, name="cards.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return analysis.cards("bionicle", cards=tmp_path / name).frame.set_index("name")

    return cards


def test_a_table_changes_only_the_columns_that_it_has(read):
    cards = read(TABLE)
    assert list(cards.loc["Tahu", ["life", "strike", "effect"]]) == [9, 4, "enemy: wound 1, close"]
    assert pd.isna(cards.effect["Gali"]) and cards.life["Lewa"] == 7


@pytest.mark.parametrize(
    "content",
    [
        TABLE.encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.encode("cp1251"),
        TABLE.replace("\n", "\r\n"),
        "My cards\n\n" + TABLE + "\n,,\n",
        "sep=;\n Имя ;ЖИЗНИ;Эффект\nТаху;9,0;enemy: wound 1, close\ngali ;3.0;\n",
        'Id,Name,Life,Effect,Mask\nТоа,,,,\ntoa-1, TAHU ,9,"enemy: wound 1, close",hau\n,Gali,3,—,Kaukau',
        "name\tlife\teffect\nTahu\t9\tenemy: wound 1, close\nGali\t3",
    ],
)
def test_a_table_is_read_as_people_save_it(read, content):
    pd.testing.assert_frame_equal(read(content), read(TABLE))


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("name,life\nTahu,9\nGalli,3", r"cards.csv, line 3, cell A3: unknown card 'Galli'. Did you mean 'Gali'\?"),
        ("name,life\nTahu,40000", "line 2, cell B2: life: '40000' is too large"),
        ("name,life\nTahu,2.5", "line 2, cell B2: life: '2.5' is not a whole number"),
        ("name,life\nTahu,", "line 2, cell B2: Tahu is a warrior, so it needs a value for life"),
        ("name,life\nHau,3", "line 2, cell B2: Hau is a mask, so it has no life"),
        ("name,life\nTahu,9\nТаху,8", "line 3, cell A3: Tahu was already given at .*line 2"),
        ("name,effect\nTahu,enemy: wound 1, close", "line 2, cell C2: 'close' is under no header"),
        ('name,effect\nTahu,"enemy: wound 1\nGali,', "line 2: a quote is opened and never closed"),
        ("name,effect\nTahu,enemy: burn", "line 2, cell B2: Tahu: in 'enemy: burn', at character 8"),
        ("name,life,Жизни\nTahu,1,2", "line 1, cell C1: columns 2 and 3 are both life"),
        ("name,life,mask\nTahu,x,Hau\nGali,3,Hua", "(?s)cell B2: life.*cell C3: unknown mask"),
        ("name,life\nTahu,+1", "could be a value or a change"),
        ("a,b\n1,2", "found no header row"),
        ("", "found no header row"),
    ],
)
def test_a_bad_table_names_the_place_and_the_cause(read, content, problem):
    with pytest.raises(analysis.InputError, match=problem):
        read(content)


def test_an_ignored_column_is_named(read):
    with pytest.warns(analysis.InputWarning, match="column 'strik' is ignored. Did you mean 'strike'"):
        read("name,life,strik\nTahu,9,1")


def test_a_new_id_adds_a_card_that_plays(read, tmp_path):
    read("id,name,class,life,strike,move,effect\nNEW-1,Takanuva,toa,9,4,2,all enemies: wound 3")
    (tmp_path / "squad.txt").write_text("Takanuva\nVakama")
    lists = [tmp_path / "squad.txt", "brotherhood"]
    events = analysis.replay("bionicle", lists, cards=tmp_path / "cards.csv", rule="first=spirit").frame
    assert "Takanuva" in set(events.query("kind == 'ability'").card)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_a_written_table_reads_back_unchanged_and_holds_no_formula(tmp_path, suffix):
    path = tmp_path / f"cards.{suffix}"
    written = analysis.cards("bionicle", set=["Tahu.name==1+1", "Gali.name='@x", "Lewa.life=3"], out=path).frame
    pd.testing.assert_frame_equal(analysis.cards("bionicle", cards=path).frame, written)
    if suffix == "xlsx":
        assert pd.read_excel(path, engine="openpyxl").name[0] == "=1+1"
    else:
        assert "'=1+1" in path.read_text(encoding="utf-8")


def test_an_edited_frame_is_a_table():
    frame = analysis.cards("bionicle").frame
    frame.loc[frame.name == "Tahu", "life"] = 12
    assert analysis.cards("bionicle", cards=frame).frame.life[0] == 12


def test_set_changes_cards_and_classes_in_order():
    changes = ["toa.life+=1", "Tahu.life-=3", "Gali.name=St. Gali", "St. Gali.strike=0"]
    cards = analysis.cards("bionicle", set=changes).frame.set_index("name")
    assert (cards.life["Tahu"], cards.life["Lewa"], cards.life["Vakama"], cards.strike["St. Gali"]) == (6, 8, 4, 0)


def test_only_cards_whose_values_were_all_supplied_stop_counting_as_assumed():
    def assumed(*changes):
        return analysis.play("bionicle", games=1, set=changes).to_dict()["assumed_cards"]

    assert assumed("Tahu.life=9") == assumed() == assumed("Hau.effect=self: armour +5") + 1


def test_a_result_says_which_values_are_still_assumed():
    table = analysis.cards("bionicle").frame[["id", "life", "strike", "move"]].iloc[1:].eval("life = life + 1")
    words = " ".join(str(analysis.cards("bionicle", cards=table)).split())
    assert "1 life value, 1 strike value and 1 move value" in words and "effect values" in words


def test_one_table_below_another_is_read_too_and_a_row_above_both_is_named(read):
    with pytest.warns(analysis.InputWarning, match="line 1: ignored, since it is above the header"):
        cards = read("Гали;self: open\nИмя;Эффект\nХау;self: armour +3\n\nИмя;Жизни;Удар\nЛева;6;2")
    assert (cards.effect["Hau"], cards.life["Lewa"]) == ("self: armour +3", 6)


def test_a_signed_value_is_not_taken_for_a_change_or_a_value():
    with pytest.raises(analysis.InputError, match=r"Write =100 or \+=100"):
        analysis.cards("bakugan", set="BB-357.b_power=+100")
