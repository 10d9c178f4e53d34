"""B1, and the ways a deck can be written."""

import base64
import json

import pytest

import analysis
from analysis.files.changes import read_rules
from analysis.files.lists.opening import open_lists, shipped_lists
from analysis.specs.setup import read_lineups
from tests.simcore.bakugan.random_decks import CARDS
from tests.simcore.bakugan.table import GAME


def read(source):
    return read_lineups(GAME, open_lists(GAME, [source]), CARDS, read_rules(GAME, ()), [0])[0]


@pytest.fixture(scope="module")
def rush():
    return read("pyrus-rush")


@pytest.fixture
def saved(tmp_path):
    def save(*lines):
        (tmp_path / "deck.txt").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "deck.txt"

    return save


def ids(cards):
    return [card.id for card in cards]


def problems(path, **options):
    return analysis.check("bakugan", path, **options).to_dict()["problems"]


def code_of(deck, **changes):
    parts = {"bakuganIds": deck.team, "coreIds": deck.cores, "cardIds": deck.main}
    content = {"name": "Моя колода", "format": "standard"} | {k: [c.id.lower() for c in v] for k, v in parts.items()}
    text = json.dumps({"schema": 1, "deck": content | changes}, ensure_ascii=False)
    return "BBP1." + base64.urlsafe_b64encode(text.encode()).decode().rstrip("=")


def test_the_six_shipped_decks_are_legal_and_say_that_a_model_wrote_them():
    assert len(shipped_lists(GAME)) == 6 and problems(shipped_lists(GAME)) == []
    assert all("model" in path.read_text(encoding="utf-8").lower() for path in GAME.lists_folder.iterdir())


def test_b1_every_problem_is_listed_at_once(rush, saved):
    outsider = next(c for c in CARDS if c["type"] == "Action" and c["faction"] not in {m["faction"] for m in rush.team})
    other_core = next(c for c in CARDS if c["type"] == "Core" and c["cores"] != rush.cores[0]["cores"])
    lines = [*ids(rush.team), other_core.id, *ids(rush.cores[1:]), *ids(rush.main), f"3 {rush.main[0].id}", outsider.id]
    copies, faction, size, cores = problems(saved(*lines))
    assert "line 50" in copies and "the limit is 3" in copies
    assert "line 51" in faction and outsider.id in faction
    assert "40 other cards, and this has 44" in size and "symbols ask for" in cores


def test_b1_1_the_team_is_three_different_characters_with_six_cores(rush, saved):
    assert "more than once" in problems(saved(rush.team[0].id, *ids(rush.cards[:2]), *ids(rush.cards[3:])))[0]
    assert "3 Characters, and this has 2" in problems(saved(*ids(rush.cards[1:])))[0]
    assert "6 cores, and this has 5" in problems(saved(*ids([*rush.team, *rush.cores[1:], *rush.main])))[0]


def test_b1_2_to_b1_4_cores_may_repeat_and_an_evo_may_fit_nobody(rush, saved):
    cores = [next(c for c in CARDS if c["type"] == "Core" and c["cores"] == core["cores"]) for core in rush.cores]
    stray = next(c for c in CARDS if c["evolves_from"] == "Pyrus Nillious")
    deck = read(saved(*ids([*rush.team, *cores, *rush.main[1:], stray])))
    assert len(set(ids(deck.cores))) < 6 and stray in deck.main and stray.id not in deck.evolves


def test_the_size_and_the_copy_limit_are_options(rush, saved):
    path = saved(*ids([*rush.team, *rush.cores]), f"10x {rush.main[0].id}")
    assert problems(path, rule={"deck_size": 10, "copy_limit": 10}) == [] != problems(path, rule={"deck_size": 10})


def test_a_name_that_fits_several_is_settled_only_by_the_team_s_factions(saved):
    def with_team(*factions):
        team = [[c for c in CARDS if c["type"] == "Character" and c["faction"] == f][n] for n, f in enumerate(factions)]
        return [problem for problem in problems(saved(*ids(team), "Strata")) if "Strata" in problem]

    namesakes = CARDS.named("Strata")
    first, second = sorted({card["faction"] for card in namesakes})[:2]
    (problem,) = with_team(first, second, first)
    assert "line 4" in problem and sum(card.id in problem for card in namesakes) >= 2
    assert with_team(first, first, first) == []


def test_an_unknown_card_gets_its_line_and_the_nearest_name_and_no_false_count(rush, saved):
    (problem,) = problems(saved(*ids(rush.cards[:-1]), "Gravty Shift"))
    assert "line 49" in problem and "Did you mean 'Gravity Shift'" in problem


def test_the_id_decides_and_a_name_that_disagrees_is_pointed_out(rush, saved):
    with pytest.warns(analysis.InputWarning, match="line 49.*The id decides"):
        assert read(saved(*ids(rush.cards[:-1]), f"1 {rush.cards[-1].id} Gravity Shift")).cards == rush.cards


def test_the_order_of_the_lines_changes_nothing(rush, saved):
    assert read(saved(*ids(rush.cards[::-1]))).cards == rush.cards


def test_a_deck_code_is_read_as_an_argument_or_wrapped_in_a_file(rush, saved):
    code = code_of(rush)
    assert (read(code).cards, read(code).source.name) == (rush.cards, "Моя колода")
    assert read(saved(code[:50], f"  {code[50:]}", "")).cards == rush.cards


def test_a_code_s_two_cards_of_number_221_are_told_apart(rush):
    assert "BR-221b" in problems(code_of(rush, bakuganIds=["br-221-pyravian-ultra"] * 3))[0]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda deck: code_of(deck)[:-30], "damaged or cut short"),
        (lambda deck: code_of(deck, cardIds=7), "no list of ids under cardIds"),
        (lambda deck: code_of(deck, cardIds=["bb-999"] * 40), "unknown card 'bb-999'"),
        (lambda deck: code_of(deck, cardIds=["sv-9"] * 40), "Shields of Vestroia), which is not covered"),
        (lambda deck: "BBP1.e30", "not a deck code of schema 1"),
    ],
)
def test_a_bad_code_says_why(rush, spoil, cause):
    assert cause in problems(spoil(rush))[0]


def export_of(team, cores, main):
    head = ["Mine", "Format: standard", "Visibility: private", "Updated: today"]
    blocks = {"Bakugan Team": team, "BakuCores": cores, "Main Deck": main}
    return [*head, *(line for name, block in blocks.items() for line in ("", name, *(f"1 {each}" for each in block)))]


def test_a_text_export_is_read_once_its_ambiguous_lines_are_given_ids(rush, saved):
    found = problems(saved(*export_of(*([c.name for c in part] for part in (rush.team, rush.cores, rush.main)))))
    assert found and all("fits several cards" in problem for problem in found)
    main = [card.name if len(CARDS.named(card.name)) == 1 else card.id for card in rush.main]
    assert read(saved(*export_of(ids(rush.team), ids(rush.cores), main))).cards == rush.cards


def test_an_export_s_own_spellings_are_known(rush, saved):
    names = ["Helix +600B / -3D", "Shield +300B", "Fist +2D", "Fist +100B", "Shield conditional"]
    found = problems(saved(*export_of([], names, ["Wreathed in Flames", "Ventus Wind Whip"])))
    fists, shields = (problem for problem in found if ", line " in problem)
    assert all(f"CORE-{n}" in fists for n in range(11, 16)) and all(f"CORE-{n}" in shields for n in range(32, 37))
    with pytest.warns(analysis.InputWarning, match="CORE-51"):
        problems(saved(*export_of([], ["Helix +5 FrostStrike"], [])))
