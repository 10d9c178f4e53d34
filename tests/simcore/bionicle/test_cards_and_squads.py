"""K1, K2.2 and K2.3."""

import re

import pytest

import analysis


@pytest.fixture(scope="module")
def cards():
    return analysis.cards("bionicle").frame


@pytest.fixture
def problems(tmp_path):
    def check(text, **options):
        (tmp_path / "squad.txt").write_text(text.replace("|", "\n"), encoding="utf-8")
        return "\n".join(analysis.check("bionicle", tmp_path / "squad.txt", **options).to_dict()["problems"])

    return check


def test_k1_1_and_k1_2_the_counts(cards):
    assert cards.groupby("class").copies.agg(lambda copies: (len(copies), copies.sum())).to_dict() == {
        "toa": (6, 6),
        "turaga": (6, 6),
        "matoran": (12, 12),
        "great-kanohi": (6, 6),
        "noble-kanohi": (6, 6),
        "matoran-kanohi": (12, 12),
        "bohrok": (6, 36),
        "bohrok-va": (6, 6),
        "rahi": (10, 10),
        "queens": (1, 1),
        "krana": (8, 24),
        "infected-kanohi": (10, 10),
    }


def test_k1_3_warriors_have_three_numbers_and_masks_have_none(cards):
    is_mask = cards["class"].str.contains("kanohi|krana")
    assert cards[["life", "strike", "move"]].isna().eq(is_mask, axis=0).all(axis=None)


def test_every_card_has_a_russian_name(cards):
    assert cards.aliases.str.contains("[а-я]").all()


def test_the_shipped_squads_are_legal_and_field_every_card(cards, tmp_path):
    sides = analysis.lists("bionicle", out=tmp_path).frame.side
    files = sorted(tmp_path.iterdir())
    named = {re.sub(r"^\d+ ", "", name) for file in files for name in re.split(r" \+ |\n", file.read_text())}
    assert sides.value_counts().to_dict() == {"spirit": 3, "makuta": 3}
    assert analysis.check("bionicle", files).to_dict()["legal"] and set(cards.name) <= named


@pytest.mark.parametrize(
    "text",
    [
        "Tahu|Vakama|Jala",
        "Таху + Хау @ с1|вакама|Jaller + Matoran Miru",
        "TOA-1|TUR-1 Vakama",
        "Cahdok & Gahdok",
        "Cahdok & Gahdok|6 Tahnok|3x Gahlok + Krana Xa|Tahnok Va + Krana Su|Muaka + Infected Hau @ e3",
    ],
)
def test_legal_squads(problems, text):
    assert problems(text) == ""


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Tahu + Miru|Vakama", "line 1: the card of Tahu names Hau, not Miru"),
        ("Tahu|Vakama|Jala + Hau", "line 3: Jala wears matoran-kanohi"),
        ("Cahdok & Gahdok + Krana Xa", "line 1: Cahdok & Gahdok can wear no mask"),
        ("Cahdok & Gahdok|Muaka + Krana Xa", "line 2: Muaka wears infected-kanohi"),
        ("Cahdok & Gahdok|Tahnok + Krana Xa + Krana Za", "line 2: unknown"),
        ("Cahdok & Gahdok|7 Tahnok", "line 2: too many of Tahnok: the set has 6"),
        ("Cahdok & Gahdok|2 Tahnok + Krana Xa|2 Gahlok + Krana Xa", "line 3: too many of Krana Xa: the set has 3"),
        ("Cahdok & Gahdok|6 Tahnok|6 Gahlok|3 Lehvak", "16 warriors, and a squad holds at most 15"),
        ("Tahu|Jala", "at least one Turaga"),
        ("Vakama|Jala", "at least one Toa"),
        ("Tahnok", "exactly one card of the queens"),
        ("Tahu|Vakama|Tahnok", "line 3: Tahnok fights for Makuta"),
        ("Tahu @ c1|Vakama @ c1", "line 2: cell c1 is already taken"),
        ("Tahu @ f1|Vakama", "line 1: 'f1' is no cell"),
        ("Tahu|Vakama|Hau", "line 3: Hau is a mask"),
        ("# mine||Tahoo|Vakama", "line 3: unknown card 'Tahoo'. Did you mean 'Tahu'?"),
        ("", "no warriors"),
    ],
)
def test_illegal_squads(problems, text, problem):
    assert problem in problems(text)


def test_the_options_on_squads(problems):
    assert "Missing: Gali" in problems("Tahu|Vakama", rule="key_units=all")
    assert "at most 2" in problems("Tahu|Vakama|Jala", rule="squad_size=2")


def test_k1_4_a_named_mask_is_worn_and_a_list_s_order_changes_no_game(tmp_path):
    def rows(text):
        (tmp_path / "squad.txt").write_text(text)
        return analysis.play("bionicle", [tmp_path / "squad.txt", "brotherhood"], games=50).frame

    assert rows("Tahu + Hau\nNuju + Matatu").equals(rows("Nuju\nTahu"))


def test_k2_4_a_list_may_fix_cells(tmp_path):
    (tmp_path / "squad.txt").write_text("Tahu @ e2\nVakama")
    replay = analysis.replay("bionicle", [tmp_path / "squad.txt", "brotherhood"])
    assert re.search(r"^S 2 (\|[^|]*){4}\|Tahu", str(replay), re.MULTILINE)
    assert "Tahu" not in set(replay.frame.query("kind == 'place'").card)


@pytest.mark.filterwarnings("ignore:.*infected-kanohi.copies")
def test_mask_choice_required_wants_a_mask_only_while_one_is_left(problems):
    rule, masked = "mask_choice=required", "Cahdok & Gahdok|Muaka + Infected Hau"
    assert problems("Cahdok & Gahdok|Muaka") == problems(masked, rule=rule) == ""
    assert "line 3: mask_choice=required needs a mask here" in problems(f"{masked}|Manas", rule=rule)
    one_mask = ["infected-kanohi.copies=0", "Infected Hau.copies=1"]
    assert problems(f"{masked}|Manas", rule=rule, set=one_mask) == ""


def test_a_summons_that_can_never_work_is_warned_of():
    with pytest.warns(analysis.InputWarning, match="can never summon Muaka, because no copy is left out"):
        analysis.play("bionicle", games=1, set="Manas.effect=empty cell within 1: summon Muaka")


def test_a_squad_can_summon_at_most_fifteen_different_cards(problems):
    summons = "Muaka.effect=empty cell: summon bohrok or bohrok-va{}"
    assert problems("Cahdok & Gahdok|Muaka", set=summons.format("")) == ""
    assert "21 different cards, and 15" in problems("Cahdok & Gahdok|Muaka", set=summons.format(" or rahi"))


@pytest.mark.parametrize(
    ("changes", "names"),
    [
        ("Fikou.copies=0", {"Fikou"}),
        ("Hau.copies=0", {"Hau", "Tahu"}),
        ("Tahu.mask=", {"Hau"}),
        (["Tahu.mask=", "Lewa.mask=choice"], set()),
    ],
)
def test_a_card_that_no_squad_can_field_is_not_playable(changes, names):
    frame = analysis.cards("bionicle", set=changes).frame
    assert set(frame.name[~frame.playable]) == names
