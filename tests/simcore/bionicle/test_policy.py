"""What the default policy does where the right play is plain, and how it fares over many games."""

import pytest

import analysis
from simcore.games.bionicle.records.board import BACK, FRONT, locate
from simcore.games.bionicle.records.state import EventKind
from simcore.runtime.game_runner import GameRunner
from tests.simcore.bionicle.field import REVIVE, Field, Warrior
from tests.simcore.bionicle.test_properties import MAKUTA_SQUADS, SPIRIT_SQUADS
from tests.support import match_of, setup_of


def first_choice(field, points):
    field.public.points = points
    return field.choice()


@pytest.mark.parametrize(("name", "at"), [("left", "Mb1"), ("right", "Md1")])
@pytest.mark.parametrize("weakness", [lambda field, name: field.wound(name, 2), Field.close])
def test_it_focuses_wounds_and_prefers_closed_targets(weakness, name, at):
    field = Field(a=Warrior("Sc1", move=0), left=Warrior("Mb1"), right=Warrior("Md1"))
    weakness(field, name)
    assert first_choice(field, 1) == ("a", "strike", at)


def test_it_takes_the_win():
    field = Field(a=Warrior("Sc1"), b=Warrior("Mb1", 1), queens=Warrior("Md1", 9, kind="queens"))
    field.doom("queens")
    field.close("b")
    assert first_choice(field, 1) == ("a", "strike", "Md1")


def test_it_crosses_the_line_to_uncover_the_queens():
    field = Field(a=Warrior("Sa1"), b=Warrior("Me2"))
    assert first_choice(field, 1) == ("a", "move", "Ma1")


@pytest.mark.parametrize("mask", ["self: strike +3", "enemy within 1: close"])
def test_it_uses_a_mask_before_the_strike_that_it_helps(mask):
    field = Field(a=Warrior("Sc1", move=0, mask=mask), b=Warrior("Mc1", 9))
    assert [verb for _, verb, _ in field.play_turn(2)] == ["power", "strike"]


def test_it_does_not_spend_its_last_point_on_preparing():
    field = Field(a=Warrior("Sc1", move=0, mask="self: strike +3"), b=Warrior("Mc1", 9))
    assert first_choice(field, 1)[1] == "strike"


def test_it_takes_the_last_reviver_out_of_reach():
    field = Field(
        t=Warrior("Sc1", 4, 1, 2, REVIVE, kind="turaga"), b=Warrior("Mc1", 9, 4), queens=Warrior("Ma2", kind="queens")
    )
    field.play_turn(1)
    assert field.where("t") in ("Sc3", "Sb2", "Sd2", "Se1")


@pytest.mark.parametrize("victory", ["sudden-death", "one-turn"])
def test_it_revives_a_key_unit_first_and_out_of_reach(victory):
    field = Field(
        {"victory": victory, "first": "makuta"},
        t=Warrior("Sc2", effect=REVIVE, kind="turaga", move=0),
        toa=Warrior("Sb1", 1, kind="toa"),
        pawn=Warrior("Sc1", 1),
        b=Warrior("Mc1", effect="all enemies within 1: wound 1"),
    )
    field.do("b", "ability")
    field.end_turn()
    field.play_turn(1)
    assert field.where("pawn") is None and field.where("toa")[2] == "3"


@pytest.mark.parametrize(("victory", "target"), [("sudden-death", "Sb1"), ("leaders", "Sd1")])
def test_it_plays_to_the_victory_reading(victory, target):
    """Killing the only reviver wins at sudden death. Under leaders it is only half, so the stronger one goes first."""
    field = Field(
        {"victory": victory, "first": "makuta", "revivals": "unlimited" if victory == "sudden-death" else 0},
        t=Warrior("Sb1", 2, 0, effect=REVIVE, kind="turaga"),
        toa=Warrior("Sd1", 2, 4, kind="toa"),
        b=Warrior("Mc1", move=0),
    )
    assert first_choice(field, 1) == ("b", "strike", target)


def test_it_does_not_hurt_itself_for_nothing():
    field = Field(
        a=Warrior("Sa2", move=0, effect="all friends: wound 1", mask="self: wound 1"),
        c=Warrior("Sb2", move=0),
        b=Warrior("Me2"),
    )
    assert first_choice(field, 6) == (None, "end", None)


def events_of(lists, games):
    runner, setup = GameRunner(match_of("bionicle", lists)), setup_of("bionicle", lists)
    narrator = setup.game.narrator(setup.lineups, setup.titles)
    return [(event, narrator) for game in range(games) for events, _ in runner.steps(game) for event in events]


def test_its_formation_hides_the_queens_and_keeps_turaga_out_of_the_front():
    ranks = {}
    for event, narrator in events_of(None, 5):
        if event.kind == EventKind.PLACE:
            ranks.setdefault(narrator.tell(event).card, set()).add(locate(event.cell)[1])
    assert ranks["Cahdok & Gahdok"] == {BACK} and ranks["Tahu"] == {FRONT}
    assert all(FRONT not in ranks[name] for name in ("Vakama", "Nokama", "Matau", "Whenua", "Onewa", "Nuju"))


@pytest.mark.parametrize("change", ["queens.life=99", "queens.strike=99"])
def test_the_queens_hide_however_strong_they_are(change):
    events = analysis.replay("bionicle", set=change).frame
    assert events.query("kind == 'place' and card == 'Cahdok & Gahdok'").text.item().endswith("3.")


@pytest.mark.slow
def test_every_shipped_ability_and_power_gets_used():
    cards = analysis.cards("bionicle").frame
    usable = cards[cards.effect.str.contains(r"(?:^|; )(?!always)[a-z 0-9]+:", na=False)]
    pairs = [[spirit, makuta] for spirit in SPIRIT_SQUADS for makuta in MAKUTA_SQUADS]
    uses = [analysis.play("bionicle", pair, games=4000, by_card=True).cards for pair in pairs]
    used = {name for frame in uses for name in frame.query("played > 0").name}
    assert used == set(usable.name)


@pytest.mark.parametrize("spirit", SPIRIT_SQUADS)
@pytest.mark.parametrize("makuta", MAKUTA_SQUADS)
def test_it_beats_random_from_either_side_and_seldom_times_out(spirit, makuta):
    def play(*policy):
        return analysis.play("bionicle", [spirit, makuta], games=1000, policy=policy, threads=1).to_dict()

    assert play("default", "random")["sides"][0]["low"] >= 0.9
    assert play("random", "default")["sides"][1]["low"] >= 0.9
    assert play("default")["timeouts"] < 20


def test_the_counts_by_card_are_those_of_the_events():
    counts, events = analysis.play("bionicle", games=20).cards, analysis.events("bionicle", games=20).frame
    told = events.query("kind in ('ability', 'power')").groupby("card").game.nunique()
    assert counts.query("played > 0").set_index("name").played.to_dict() == told.to_dict()
    assert (counts.playable >= counts.played).all()
