import pytest

import analysis
from analysis.studies.causes.impact.handicaps import Matches, Way, handicaps_of
from tests.analysis.studies.planted_games import Coins, Tug, holds
from tests.support import setup_of


@pytest.fixture(scope="module")
def tug():
    return analysis.impact(Tug, set="Eve.strength=20", games=20_000).to_dict()["rows"]


def test_a_card_is_worth_what_it_adds_over_its_stand_in(tug):
    assert (tug[0]["card"], tug[0]["side"], tug[0]["stand_in"]) == ("Eve", "second", "Spare")
    assert holds(tug[0], 0.30, "worth") and holds(tug[0], 0.30, "diff")


def test_a_card_that_equals_its_stand_in_is_worth_exactly_nothing(tug):
    plain = [row for row in tug if row["card"] not in (None, "Eve")]
    assert len(plain) == 5 and all(row["worth"] == 0 and holds(row, 0, "worth") for row in plain)


def test_a_row_whose_stand_in_is_the_only_legal_one_says_so():
    class Priced(Tug):
        cards = {
            name: {"strength": strength, "fog": 0, "cost": cost}
            for name, strength, cost in [("Giant", 12, 0), ("Runt", 0, 0), ("Ox", 8, 1), ("Ann", 5, 1), ("Bob", 5, 1)]
        }
        lists = {"home": ["Giant", "Ox"], "away": ["Giant", "Ann"]}
        deck_rules = {"size": 2, "copies": 1, "total": {"cost": 1}}

    text = " ".join(str(analysis.impact(Priced, stand_in="Bob", games=20_000)).split())
    assert "so that may say more about Runt. Of the cards with a choice of stand-ins, First's Ox is worth most." in text
    assert text.count("the only legal stand-in") == 2
    assert "None of yours could legally take the place of Giant" in text


def test_a_mechanic_is_forbidden_to_one_side_at_a_time(tug):
    bans = {row["side"]: row for row in tug if row["mechanic"] == "heaving"}
    assert holds(bans["first"], -0.10, "diff") and holds(bans["second"], 0.10, "diff")
    assert all(holds(row, 0.10, "worth") for row in bans.values())


def test_where_one_side_always_wins_the_margin_ranks_the_cards():
    result = analysis.impact(Tug, set="Cat.strength=9", rule="slope=100", games=500)
    assert result.frame.card[0] == "Cat" and "hides most effects" in str(result)


def test_the_course_of_three_tosses():
    # The first toss's winner loses only to two in a row. After two tosses, a leader cannot be caught.
    course = analysis.impact(Coins, games=4000).to_dict()["course"]
    first, second = (each["either"] for each in course["leader_wins"])
    assert course["lengths"] == [{"turns": 3, "games": 4000}] and holds(course["comebacks"], 0.25)
    assert holds(first, 0.75) and second["rate"] == 1 and course["lead_changes"] == pytest.approx(0.25, abs=0.02)


@pytest.mark.slow
def test_a_planted_warrior_is_first_and_a_power_with_no_use_is_not_called_weak():
    # With no revivals to spend, that mask can never be used.
    changes = ["Jala.life=30", "Jala.strike=12", "Matoran Hau.effect=fallen friend: revive 1"]
    frame = analysis.impact("bionicle", set=changes, rule=["revivals=0", "victory=leaders"], games=300).frame
    idle = frame[frame.card == "Matoran Hau"].iloc[0]
    assert (frame.card[0], frame.way[0]) == ("Jala", "swap") and idle.never_played and holds(idle, 0, "worth")


@pytest.mark.parametrize(
    "effect", ["each turn: all enemies: wound 2", "when attacked: attacker kill", "always: all friends armour +9"]
)
def test_an_effect_that_is_never_used_as_an_action_is_blanked_too(effect):
    setup = setup_of("bionicle", set=f"Muaka.effect={effect}")
    assert any(
        each.way == Way.BLANK and each.card.name == "Muaka" for each in handicaps_of(Matches([setup]), []) if each.card
    )


def test_a_card_in_both_decks_changes_for_one_side_only():
    setup = setup_of("bakugan", ["pyrus-rush"] * 2)
    card = setup.lineups[0].main[0]
    first, second = setup.with_cards([card.with_values(effect=None)], [0]).lineups
    assert first.main[0]["effect"] is None and second.main[0]["effect"] == card["effect"] is not None


def test_stand_ins_are_the_user_s_where_legal_and_a_changed_queen_meets_her_old_self():
    setup = setup_of("bionicle", set="queens.life=60")
    swaps = {
        each.subject: each.stand_in
        for each in handicaps_of(Matches([setup]), [setup.cards.table.find("Kapura")])
        if each.way == Way.SWAP
    }
    assert swaps["Tahu"] == "Kapura" != swaps["Muaka"] and swaps["Cahdok & Gahdok"] == "itself before your changes"
    with pytest.raises(analysis.InputError, match="--stand-in 'Hau': it can legally take the place of no card"):
        analysis.impact("bionicle", stand_in="Hau")


@pytest.mark.parametrize(("game", "name"), [("bionicle", "Tahu"), ("bakugan", "Dragonoid Ultra")])
def test_a_stand_in_takes_over_the_mask_or_the_evos(game, name):
    setup = setup_of(game)
    swap = next(each for each in handicaps_of(Matches([setup]), []) if (each.subject, each.way) == (name, Way.SWAP))
    before, after = setup.lineups[0], swap.seats[0].args[0].lineups[0]
    assert {card.id for card in before.cards} - {card.id for card in after.cards} == {swap.card.id}
    assert getattr(before, "evolves", None) == getattr(after, "evolves", None)


def test_a_broken_card_with_ordinary_numbers_is_passed_over_as_a_stand_in():
    with pytest.warns(analysis.InputWarning, match="Fikou"):
        result = analysis.impact("bionicle", set=["Fikou.life=5", "Fikou.effect=enemy: wound 9"], games=120)
    assert "Fikou" not in set(result.frame.stand_in) and "as a stand-in, Fikou" in " ".join(str(result).split())
