"""tune, ladder, events, and the shipped styles."""

from statistics import NormalDist

import pytest

import analysis
from simcore.registry import GAMES


def test_tune_moves_a_timid_pig_player_toward_the_known_best_and_writes_what_it_measured(tmp_path):
    (tmp_path / "timid.toml").write_text("hold_at = 6", encoding="utf-8")
    options = {"policy": tmp_path / "timid.toml", "against": ["hold:20", "optimal"], "games": 20_000}
    result = analysis.tune("pig", **options, out=tmp_path / "tuned.toml").to_dict()
    # Holding at 20 to 25 is the best of these plans (Neller and Presser, 2004).
    assert 18 <= result["weights"]["first"]["hold_at"] <= 28 and result["after"]["diff_low"] > 0.1
    assert {row["against"] for row in result["rows"]} == {"hold:20", "optimal"}
    replayed = analysis.play("pig", games=10_000, policy=[tmp_path / "tuned.toml", "hold:20"]).to_dict()
    assert replayed["sides"][0]["win_rate"] == result["rows"][1]["win_rate"]
    assert analysis.tune("pig", **options, threads=3).to_dict()["after"] == result["after"]


def test_tune_claims_no_gain_where_the_weights_make_no_difference():
    result = analysis.tune("pig", rule="target=1", games=2000).to_dict()
    assert not result["improved"] and result["weights"]["first"]["hold_at"] == 20 and result["after"]["diff"] == 0


def test_tune_s_intervals_are_widened_to_hold_together():
    result = analysis.tune("pig", rule="target=1", games=2000, against=["hold:5", "hold:9", "random"]).to_dict()
    # Where no game differs, an interval reaches z squared over the games. There are four of them.
    z = NormalDist().inv_cdf(1 - 0.025 / 4)
    for row in (result["after"], *result["rows"][1::2]):
        assert row["score_diff_high"] == pytest.approx(z**2 / row["games"])


def test_tuning_one_side_leaves_the_other_s_weights(tmp_path):
    options = {"policy": "untuned", "side": "makuta", "games": 2000, "budget": 40_000}
    result = analysis.tune("bionicle", ["toa-strike", "brotherhood"], **options, out=tmp_path / "m.toml").to_dict()
    tuned, untuned = (analysis.weights("bionicle", policy=each).frame for each in (tmp_path / "m.toml", "untuned"))
    assert result["improved"] and set(tuned.side[tuned.value != untuned.value]) == {"makuta"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"side": "frist"}, "Did you mean 'first'"),
        ({"policy": "search:10"}, "not a set of weights"),
        ({"budget": 5}, "too small"),
    ],
)
def test_tune_refuses_what_it_cannot_do(options, message):
    with pytest.raises(analysis.InputError, match=message):
        analysis.tune("pig", **options)


class Trap(analysis.Game):
    """The first side wins if it takes the one good action, which the default never does."""

    def setup(self):
        self.begin_turn(0)

    def legal_actions(self):
        for number in range(3):
            self.offer(number)

    def apply(self, action):
        self.win(int(action != 2))

    @analysis.policy
    def default(view, actions):
        return actions[0]


def test_the_ladder_says_when_the_favoured_side_changes_with_skill():
    result = analysis.ladder(Trap, games=3000, depths=[100, 200]).to_dict()
    assert result["favoured_changes"] and "changes with skill" in result["finding"]
    assert result["favoured"] == {"random": "second", "default": "second", "search:100": "first", "search:200": "first"}
    skill = {row["name"]: row["score"] for row in result["skill"]}
    assert skill["search:200"] == 1 and skill["random"] == pytest.approx((1 / 3 + 1) / 2, abs=0.02)


def test_the_ladder_has_the_expert_and_says_what_training_against_it_gains():
    result = analysis.ladder("bakugan", games=60, search_games=1, depths="2")
    found, mirror = result.to_dict(), analysis.play("bakugan", games=60, policy="expert").to_dict()
    assert "expert" in found["favoured"] and "Training against the expert for 192 games" in str(result)
    assert [row["before"] * 60 for row in found["headroom"]] == pytest.approx(
        [side["wins"] + mirror["draws"] / 2 for side in mirror["sides"]]
    )


def test_a_cell_of_the_ladder_is_what_play_gives():
    frame = analysis.ladder("pig", games=500, search_games=20, depths="5,10", policy="hold:9").frame
    cell = frame.query("first_policy == 'hold:9' and second_policy == 'default'").iloc[0]
    played = analysis.play("pig", games=500, policy=["hold:9", "default"]).to_dict()
    assert len(frame) == 25 and cell.win_rate == played["sides"][0]["win_rate"] and frame.games.max() == 500


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "change", "card"),
    [
        ("bionicle", "Tahu.effect=self: wound 1", "Tahu"),
        ("bakugan", "BB-91.effect=burn down to 0, discard all", "Fire Boost"),
    ],
)
def test_the_ladder_names_a_card_that_is_playable_and_never_played(game, change, card):
    result = analysis.ladder(game, games=100, search_games=1, depths="2,3", train_games=0, set=change).to_dict()
    (row,) = (row for row in result["never_played"] if row["name"] == card)
    assert row["playable"] > 100 and "random" in row["played_by"]


@pytest.mark.parametrize("game", GAMES)
def test_the_events_of_chosen_games_are_those_of_their_replays(game):
    frame = analysis.events(game, index=[7, 2]).frame
    for number, events in frame.groupby("game"):
        replay = analysis.replay(game, index=number)
        assert list(events.text) == list(replay.frame.text) and list(events.turn) == list(replay.frame.turn)
        assert set(events.winner.fillna("")) == {replay.to_dict()["winner"] or ""}
    assert list(frame.game.unique()) == [7, 2]


def means(game, style, lists=None):
    result = analysis.play(game, lists, games=1000, policy=style).to_dict()
    return result["sides"][0]["means"] | {"turns": result["mean_turns"], "timeouts": result["timeouts"]}


def test_bionicle_s_styles_are_what_they_are_called():
    def share_on_the_queens(style):
        wounds = analysis.events("bionicle", games=60, policy=[style, "default"]).frame.query(
            "kind == 'wound' and side == 'makuta'"
        )
        return wounds.card.str.contains("Cahdok").mean()

    berserker, turtle = (means("bionicle", style) for style in ("berserker", "turtle"))
    assert (
        turtle["timeouts"] > 100 > berserker["timeouts"]
        and berserker["deaths"] / berserker["turns"] > turtle["deaths"] / turtle["turns"]
    )
    assert share_on_the_queens("assassin") > 1.5 * share_on_the_queens("berserker")


def test_bakugan_s_styles_are_what_they_are_called():
    aggressive, builder, turtle, default = (
        means("bakugan", style) for style in ("aggressive", "builder", "turtle", "default")
    )
    assert (
        aggressive["turns"] < default["turns"] < turtle["turns"] and builder["energy_cards"] > default["energy_cards"]
    )
