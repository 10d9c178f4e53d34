import pytest

import analysis

PIG_FIRST_PLAYER = 0.5347


@pytest.mark.parametrize(
    ("options", "verdict", "favoured", "opening"),
    [
        ({}, "balanced", None, "The game is balanced: First wins 53."),
        ({"tolerance": 0.02}, "overpowered", "first", "First is overpowered: it wins 53."),
        ({"policy": ["hold:2", "hold:20"]}, "overpowered", "second", "Second is overpowered: it wins"),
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
    return analysis.verdict("bionicle", rule="revivals=0", set=changes, precision=0.03)


def test_it_plays_every_reading_and_says_at_the_top_when_they_disagree(fragile_spirit):
    readings = fragile_spirit.frame.set_index("name")
    assert list(readings.index) == ["sudden-death", "last-standing", "leaders", "one-turn"]
    assert readings.favoured["leaders"] == "spirit" and readings.favoured["sudden-death"] == "makuta"
    assert fragile_spirit.to_dict()["readings_disagree"]
    assert str(fragile_spirit).splitlines()[2].startswith("The victory readings disagree")


def test_it_says_nothing_of_disagreement_when_they_agree():
    result = analysis.verdict("bionicle", set=["toa.life=999", "turaga.life=999", "toa.strike=99"], precision=0.03)
    assert set(result.frame.favoured) == {"spirit"} and "disagree" not in str(result)


def test_its_first_sentence_owns_up_to_many_draws():
    """Spirit is soon lost, but its Toa cannot die and will get to the queens."""
    rules, changes = ["victory=last-standing", "revivals=0"], ["toa.life=999", "turaga.life=1"]
    result = analysis.verdict("bionicle", rule=rules, set=changes, games=1000)
    assert f"{result.to_dict()['draws'] / 1000:.1%} of all games are drawn" in str(result).splitlines()[0]


def test_it_names_what_it_rests_on(fragile_spirit):
    text = " ".join(str(fragile_spirit).split())
    for words in ("toa-and-turaga", "brotherhood", "assumed values", "revivals=0", "queens.life=200", "How games end"):
        assert words in text
