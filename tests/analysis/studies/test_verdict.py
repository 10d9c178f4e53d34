import re

import pytest

import analysis
from analysis.files.policies import read_player

PIG_FIRST_PLAYER = 0.5347


@pytest.mark.parametrize(
    ("options", "verdict", "favoured", "opening"),
    [
        ({}, "balanced", None, "The game is balanced when the default bot plays both sides: First wins 53."),
        ({"tolerance": 0.02}, "overpowered", "first", "First is overpowered when the default bot plays both sides: it"),
        (
            {"policy": ["hold:2", "hold:20"]},
            "overpowered",
            "second",
            "Second is overpowered when the hold:2 bot plays First and the hold:20 bot plays Second: it",
        ),
        ({"games": 100}, "undecided", None, "It is too close to call"),
        ({"rule": "turn_limit=15"}, "stalls", None, "The game stalls"),
    ],
)
def test_it_leads_with_its_verdict(options, verdict, favoured, opening):
    result = analysis.verdict("pig", **options)
    assert (result.to_dict()["verdict"], result.to_dict()["favoured"]) == (verdict, favoured)
    assert str(result).startswith(opening)


def test_it_stops_at_its_precision_and_at_the_same_game_on_any_number_of_threads():
    first, second = (analysis.verdict("pig", precision=0.01, threads=threads).to_dict() for threads in (1, 5))
    assert {**first, "play_seconds": 0} == {**second, "play_seconds": 0}
    side = first["sides"][0]
    assert 0.009 < max(side["high"] - side["win_rate"], side["win_rate"] - side["low"]) <= 0.01
    assert side["wins"] == analysis.play("pig", games=first["games"]).to_dict()["sides"][0]["wins"]


def test_over_many_seeds_its_interval_covers_the_known_rate():
    results = (analysis.verdict("pig", precision=0.03, confidence=0.9, seed=seed) for seed in range(200))
    sides = [result.to_dict()["sides"][0] for result in results]
    assert sum(side["low"] <= PIG_FIRST_PLAYER <= side["high"] for side in sides) >= 0.9 * 200


def test_it_says_when_the_limit_cut_it_short():
    result = analysis.verdict("pig", games=1500)
    assert result.to_dict()["games"] == 1500 and not result.to_dict()["precision_reached"]
    assert "at the limit of --games" in str(result)


@pytest.fixture(scope="module")
def fragile_spirit():
    """Nobody returns and any wound kills a Turaga, but the Toa cannot die: only `leaders` forgives that."""
    changes = ["toa.life=999", "turaga.life=1", "queens.life=200"]
    return analysis.verdict("bionicle", rule="revivals=0", set=changes, precision=0.03, policy="default")


def test_it_plays_every_reading_and_says_at_the_top_when_they_disagree(fragile_spirit):
    readings = fragile_spirit.frame.set_index("name")
    assert list(readings.index) == ["sudden-death", "last-standing", "leaders", "one-turn"]
    assert readings.favoured["leaders"] == "spirit" and readings.favoured["sudden-death"] == "makuta"
    assert fragile_spirit.to_dict()["readings_disagree"]
    assert str(fragile_spirit).splitlines()[2].startswith("The victory readings disagree")


def test_it_says_nothing_of_disagreement_when_they_agree():
    result = analysis.verdict(
        "bionicle", set=["toa.life=999", "turaga.life=999", "toa.strike=99"], precision=0.03, policy="default"
    )
    assert set(result.frame.favoured) == {"spirit"} and "disagree" not in str(result)


def test_its_first_sentence_owns_up_to_many_draws():
    """Spirit is soon lost, but its Toa cannot die and will get to the queens."""
    rules, changes = ["victory=last-standing", "revivals=0"], ["toa.life=999", "turaga.life=1"]
    result = analysis.verdict("bionicle", rule=rules, set=changes, games=1000, policy="default")
    assert f"{result.to_dict()['draws'] / 1000:.1%} of all games are drawn" in str(result).splitlines()[0]


def test_it_names_what_it_rests_on(fragile_spirit):
    text = " ".join(str(fragile_spirit).split())
    for words in ("toa-and-turaga", "brotherhood", "assumed values", "revivals=0", "queens.life=200", "How games end"):
        assert words in text


def test_without_a_policy_experts_play_the_same_match_and_the_keys_keep_their_meaning():
    plain, full = (analysis.verdict("bakugan", precision=0.03, **each) for each in ({"policy": "default"}, {}))
    row, first_line = full.to_dict()["expert"], str(full).splitlines()[0]
    played = analysis.play("bakugan", policy="expert", games=row["games"]).to_dict()
    assert row["win_rate"] == played["sides"][0]["win_rate"] and row["high"] - row["low"] <= 0.06
    assert plain.to_dict()["expert"] is None and plain.frame.equals(full.frame)
    assert "when the default bot plays pyrus-rush against aquos-flow" in first_line


@pytest.mark.parametrize(
    ("style", "opening", "disagrees"),
    [
        ("default", "The verdict is the same between expert bots: Spirit wins", False),
        ("turtle", "Skill changes the verdict. Between expert bots, the game stalls", True),
    ],
)
def test_its_second_sentence_says_whether_skill_changes_the_verdict(style, opening, disagrees, monkeypatch):
    """Two turtles stand in for experts that reach another verdict."""
    monkeypatch.setattr("analysis.studies.fairness.verdict.plan.expert_of", lambda game: read_player(game, style))
    result = analysis.verdict("bionicle", games=300)
    assert str(result).splitlines()[2].startswith(opening) and result.to_dict()["expert_disagrees"] is disagrees


class Head(analysis.Game):
    """A coin says who moves first, and that side wins three games in four. Some games never end."""

    rules = {"edge": 75, "endless": 0, "slope": 0, "turn_limit": 2}
    public = {"is_endless": False}

    def setup(self):
        self.public.is_endless = self.roll(100) <= self.rules.endless
        self.begin_turn(self.roll(2) - 1)

    def legal_actions(self):
        self.offer(0)

    def apply(self, action):
        if self.public.is_endless:
            self.begin_turn(1 - self.side)
        elif self.roll(100) <= self.rules.edge + self.rules.slope * (1 - 2 * self.side):
            self.win(self.side)
        else:
            self.win(1 - self.side)


@pytest.mark.parametrize(("edge", "rate"), [(75, "7[45]"), (25, "2[45]")])
def test_an_unfair_first_move_is_in_the_first_sentence(edge, rate):
    result = analysis.verdict(Head, rule={"edge": edge})
    assert re.match(
        f"The sides are balanced when .+, but the first move is not: whoever moves first wins {rate}", str(result)
    )
    assert result.to_dict()["first_move_is_unfair"]


def test_a_first_move_within_the_tolerance_is_not():
    result = analysis.verdict(Head, rule="edge=53")
    assert str(result).startswith("The game is balanced") and not result.to_dict()["first_move_is_unfair"]


def test_a_game_on_the_edge_of_stalling_is_undecided_whatever_the_seed():
    for seed in range(8):
        answer = analysis.verdict(Head, rule=["edge=50", "slope=30", "endless=10"], precision=0.02, seed=seed).to_dict()
        assert (answer["verdict"], answer["undecided_because"]) == ("undecided", "may-stall")
        assert "whether the game stalls" in answer["finding"]


def test_timeouts_that_could_make_a_game_fair_leave_it_undecided():
    # 57% of 93% is 53%.
    answer = analysis.verdict(Head, rule=["edge=50", "slope=7", "endless=7"]).to_dict()
    assert (answer["verdict"], answer["undecided_because"]) == ("undecided", "timeouts")
    assert answer["sides"][0]["low"] > 0.55 and "timeouts could tip it" in answer["finding"]


@pytest.mark.parametrize("precision", [1e-300, 5e-324])
def test_a_precision_that_cannot_be_reached_stops_at_the_limit(precision):
    assert analysis.verdict("pig", precision=precision, games=3000).to_dict()["games"] == 3000
