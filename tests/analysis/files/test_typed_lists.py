"""Lists as people keep them give the clean list's cards, or a word about what is in doubt."""

import base64
import io
import json
import re
from collections import Counter

import pytest

import analysis
from tests.analysis.files.test_workbooks import ods, xlsx
from tests.support import ROOT, setup_of

pytestmark = pytest.mark.filterwarnings("error::analysis.InputWarning")

SWARM = {"Cahdok & Gahdok": 1, "Tahnok": 3, "Gahlok": 2}
RUSH = (ROOT / "simcore/games/bakugan/data/decks/pyrus-rush.txt").read_text(encoding="utf-8")
FLOW = (ROOT / "simcore/games/bakugan/data/decks/aquos-flow.txt").read_text(encoding="utf-8")


def squad(file):
    return Counter(card.name for card in setup_of("bionicle", ["toa-strike", file]).lineups[1].cards)


def deck(file, **options):
    return Counter(card.id for card in setup_of("bakugan", [file, "aquos-flow"], **options).lineups[0].cards)


def ids_in(text):
    return Counter({card: int(copies) for copies, card in re.findall(r"^([0-9]) (\S+)", text, re.MULTILINE)})


def edited(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    "form",
    [
        *("{},{}", "{}, {}", "{}\t{}", "{};{}", '"{}",{}', "{} {}", "{}: {}", "{} ({})", "{} (x{})", "{} - {}"),
        *("{} – {}", "{} {}x", "{} {} шт.", "{} — {} шт", "x{1} {0}", "{1}x{0}", "{1} шт. {0}", "{1} copies of {0}"),
        *("- {} ({})", "{1} - {0}"),
    ],
)
def test_a_count_is_read_wherever_it_stands(saved, form):
    assert squad(saved("mine.txt", " / ".join(form.format(*each) for each in SWARM.items()))) == SWARM


@pytest.mark.parametrize(
    "text",
    [
        "1. Cahdok & Gahdok / 2. Tahnok x3 / 3. Gahlok / 4) Gahlok",
        "Queens / 1. Cahdok & Gahdok / Bohrok cards (5) / 1. 3 Tahnok / 2. Gahlok (2)",
        "Cahdok & Gahdok / Танок 3 шт. / Gahlok (Bohrok) x2 / Итого: 6",
        "1 Cahdok & Gahdok / 3 Tahnok / 2 Gahlok / Total: 6 warriors",
        "6 cards / 1 Cahdok & Gahdok /  / 3 Tahnok / 2 Gahlok / Subtotal 5",
        "Card Name,Qty / Cahdok & Gahdok,1 / Tahnok,3 / Gahlok,2 / Total,6",
        "Qty,Name,Class / 1,Cahdok & Gahdok,queens / 3,Tahnok,bohrok / 2,Gahlok,bohrok / 6,,",
        "Qty;Name / 1;Cahdok & Gahdok / 3;Tahnok / 2;Gahlok / Total;6",
    ],
)
def test_numbering_headings_and_totals_are_no_cards(saved, text):
    assert squad(saved("mine.csv", text)) == SWARM


@pytest.mark.parametrize(
    "write", [lambda path, rows: xlsx(f"{path}.xlsx", {"S": rows}), lambda path, rows: ods(f"{path}.ods", rows)]
)
def test_a_sheet_needs_no_header(tmp_path, write):
    assert squad(write(tmp_path / "mine", [*map(list, SWARM.items()), ["Total", 6]])) == SWARM
    with pytest.warns(analysis.InputWarning, match="row 3: 'Gahlok' has an empty count"):
        squad(write(tmp_path / "mine", [["Cahdok & Gahdok", 1], ["Tahnok", 3], ["Gahlok"]]))


@pytest.mark.parametrize(
    ("text", "message", "cards"),
    [
        ("1 Cahdok & Gahdok / 2 Tahnok / 3 Gahlok / 4 Lehvak / 5 Nuhvok", "row numbers.*'5x Nuhvok'.*'5. Nuhvok'", 15),
        ("#,Name / 1,Cahdok & Gahdok / 2,Tahnok / 3,Gahlok", "rise like row numbers", 6),
        ("id,name / 1,Cahdok & Gahdok / 2,Tahnok / 3,Gahlok", "column 'id' is ignored", 3),
        ("#,Name,Qty / 1,Cahdok & Gahdok,1 / 2,Tahnok,3", "column '#' is ignored", 4),
        ("Cahdok & Gahdok / 3. Tahnok", "3 is taken for the line's number", 2),
        ("name,count / Cahdok & Gahdok,1 / Tahnok,3 / Gahlok,", "line 4: 'Gahlok' has an empty count", 5),
        ("Cahdok & Gahdok;1 / Tahnok;3 / Gahlok;", "line 3: 'Gahlok' has an empty count", 5),
        ("Cahdok & Gahdok / 3 Tahnok / Total: 9", "given as 9, but the list holds 4", 4),
        ("Cahdok & Gahdok / 3 Tahnok /  / Good luck", "line 4: 'Good luck' is taken for a note", 4),
        ("Cahdok & Gahdok / 3 Tahnok / Tahnok should stand in front.", "is taken for a note", 4),
        ("Cahdok & Gahdok / Note: try Muaka / 3 Tahnok", "is taken for a note", 4),
        ("name,count / Cahdok & Gahdok,1 / Tested on Friday, twice", "is taken for a note", 1),
        ("Cahdok & Gahdok / Reserve / 3 Tahnok", "line 3: this line of the sideboard is left out", 1),
    ],
)
def test_what_is_in_doubt_is_read_aloud(saved, text, message, cards):
    with pytest.warns(analysis.InputWarning, match=message):
        assert squad(saved("mine.csv", text)).total() == cards


@pytest.mark.parametrize(
    "text", ["1x Cahdok & Gahdok / 2x Tahnok / 3x Gahlok", "count,name / 1,Cahdok & Gahdok / 2,Tahnok / 3,Gahlok"]
)
def test_counts_that_are_marked_as_such_may_rise(saved, text):
    assert squad(saved("mine.csv", text)).total() == 6


@pytest.mark.parametrize("line", ["Takanuva", "Toa Takanuva", "Tahnok with Krana Su", "Tahnok three", "krana xaa"])
def test_a_last_line_that_could_be_a_card_is_no_note(saved, line):
    with pytest.raises(analysis.InputError, match="line 2: unknown card"):
        squad(saved("mine.txt", f"Cahdok & Gahdok / {line}"))


@pytest.mark.parametrize(
    "side",
    [
        "Sideboard: / 3 Lava Boost",
        "# Sideboard / 3 Lava Boost",
        "SB: 3 Lava Boost",
        "== Maybeboard (3) == / Actions / 3 Lava Boost",
        "Side deck / 3x Lava Boost",
    ],
)
def test_a_sideboard_is_no_part_of_the_deck(saved, side):
    with pytest.warns(analysis.InputWarning, match="of the sideboard"):
        assert deck(saved("full.txt", f"{RUSH} / {side}")) == ids_in(RUSH)
        short = analysis.check("bakugan", saved("short.txt", edited(RUSH, ("3 BB-89 Fierce Boost", "")) + side))
    assert "40 other cards, and this has 37" in str(short)


def test_a_sideboard_may_come_first_or_be_a_sheet_or_a_column(saved):
    rows = [["Qty", "Card ID"], *([copies, card] for card, copies in ids_in(RUSH).items())]
    files = [
        saved("first.txt", f"Sideboard / 3 Lava Boost / Main deck / {RUSH}"),
        xlsx("sheets.xlsx", {"Deck": rows, "Sideboard": [rows[0], [3, "AA-145"]]}),
        xlsx("column.xlsx", {"Deck": [[*rows[0], "Section"], *rows[1:], [3, "AA-145", "Sideboard"]]}),
    ]
    for file in files:
        with pytest.warns(analysis.InputWarning, match="of the sideboard"):
            assert deck(file) == ids_in(RUSH)


@pytest.mark.parametrize(
    "pair",
    [
        ("1 BB-343 Pyrus Dragonoid", "1 Pyrus Dragonoid (BB-343)"),
        ("2 BB-207 Dan Kouzo", "2 Dan Kouzo (BB)"),
        ("2 BB-207 Dan Kouzo", "Dan Kouzo [BB 207] x2"),
        ("1 BB-343 Pyrus Dragonoid", "1 Dragonoid (Pyrus)"),
        ("1 CORE-40 Magic Shield +650B", "1 Magic Shield +650"),
        ("2 CORE-7 Fist +150B +2D", "2 Fist +150/+2"),
        ("3 BB-91 Fire Boost", "BB-91 Fire Boost (3)"),
        ("# Action", "Action Cards (22)"),
        ("3 BB-265 Pyrus Hyper Dragonoid", "3 Hyper Dragonoid (BB)"),
        ("# Evo", "Total: 39 / Evos"),
    ],
)
def test_a_deck_s_line_may_be_written_in_other_ways(saved, pair):
    assert deck(saved("mine.txt", edited(RUSH, pair))) == ids_in(RUSH)


def test_a_deck_s_table_may_have_other_headers_and_a_faction(saved):
    cards = analysis.cards("bakugan").frame.set_index("id").fillna({"faction": ""})
    with_ids = (f'{copies},{card},"{cards.name[card]}"' for card, copies in ids_in(RUSH).items())
    assert deck(saved("ids.csv", " / ".join(["Quantity,Card ID,Card Name", *with_ids]))) == ids_in(RUSH)
    by_faction = (
        f"{cards.name[card].removeprefix('Pyrus ')};{cards.faction[card]};{card.split('-')[0]};{copies}"
        for card, copies in ids_in(RUSH).items()
    )
    assert deck(saved("names.csv", " / ".join(["Card Name;Faction;Set;Qty", *by_faction]))) == ids_in(RUSH)


@pytest.mark.parametrize("line", ["AV-26", "AV-26 Haos Strike", "Anything (FF-3)", "Dan Kouzo (SV)"])
def test_a_card_of_a_later_set_is_told_so(saved, line):
    (problem,) = analysis.check("bakugan", saved("mine.txt", edited(RUSH, ("BB-207 Dan Kouzo", line)))).frame.problem
    assert "which is not covered" in problem and "Did you mean" not in problem


MIXED = edited(
    RUSH, ("1 BR-223 Pyrus Hydranoid Ultra", "1 Haos Fangzor"), ("2 AA-145 Titan Hydranoid Ultra", "2 Lava Boost")
)


def test_a_bare_evo_is_the_one_that_the_team_can_play(saved):
    cards = deck(saved("mine.txt", edited(MIXED, ("BB-265 Pyrus Hyper Dragonoid", "Hyper Dragonoid"))))
    assert (cards["BB-265"], cards["BR-124"]) == (3, 0)


def test_an_evo_that_can_never_be_played_gets_a_warning(saved):
    with pytest.warns(analysis.InputWarning, match="BR-124 .* can never be played, because Haos Dragonoid is not"):
        assert deck(saved("mine.txt", edited(MIXED, ("BB-265 Pyrus Hyper Dragonoid", "BR-124"))))["BR-124"] == 3


@pytest.mark.parametrize(
    "form", ["My deck / {}", "```text / {} / ```", "Code: `{}` /  / It plays fast.", "{} / Have fun"]
)
def test_a_deck_code_is_found_among_other_text(saved, form):
    ids = [card.lower() for card in ids_in(RUSH).elements()]
    content = {"schema": 1, "deck": {"bakuganIds": ids[:3], "coreIds": ids[3:9], "cardIds": ids[9:]}}
    code = "BBP1." + base64.urlsafe_b64encode(json.dumps(content).encode()).decode().rstrip("=")
    assert deck(saved("mine.txt", form.format(code))) == ids_in(RUSH)
    with pytest.raises(analysis.InputError, match="holds 2 deck codes"):
        deck(saved("two.txt", f"{code} / {code}"))


def test_a_dash_is_standard_input(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(RUSH.encode("utf-16"))))
    (tmp_path / "out.json").touch()
    assert analysis.check("bakugan", "-", out=tmp_path / "out.json").to_dict() == {
        "legal": True,
        "problems": [],
        "checked": ["standard input"],
    }


def test_a_folder_stands_for_its_lists(saved):
    for name, text in {"b.txt": RUSH, "A.txt": FLOW, ".DS_Store": "x", "~$b.xlsx": "x"}.items():
        saved(f"decks/{name}", text)
    assert setup_of("bakugan", "decks").sides == ("A", "b")
    saved("empty/photo.png", "")
    with pytest.warns(analysis.InputWarning, match="photo.png"), pytest.raises(analysis.InputError, match="holds no"):
        analysis.check("bakugan", "empty")


@pytest.mark.parametrize(
    ("typed", "hint"), [("Tahnk", "Tahnok"), ("Cahdok", "Cahdok & Gahdok"), ("Takanuva", None), ("Zed", None)]
)
def test_only_a_near_miss_gets_a_suggestion(saved, typed, hint):
    problem = analysis.check("bionicle", saved("mine.txt", f"Muaka / {typed}")).frame.problem[0]
    assert problem.endswith(f"Did you mean '{hint}'?" if hint else f"unknown card '{typed}'.")
