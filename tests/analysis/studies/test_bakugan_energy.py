import sys

import numpy as np
import pytest

import analysis
from analysis.execution.playing import seated
from analysis.experiments.trials import run_trial, share_of
from analysis.studies.deck_building.energy.position import PositionExperiment
from simcore.runtime.game_runner import GameRunner
from tests.simcore.bakugan.auditor import count_cards
from tests.support import setup_of


@pytest.fixture(scope="module")
def dear(tmp_path_factory):
    """A deck of dear cards, one of which wins the game, and a policy that gives cards up at random."""
    folder = tmp_path_factory.mktemp("energy")
    (folder / "careless.toml").write_text('give_up = "random"\nenergy_cap = 2', encoding="utf-8")
    changes = [f"{kind}.cost=4" for kind in ("Action", "Evo", "Hero")] + [
        "BB-93.effect=attack pyrus 40",
        "BB-115.cost=X",
    ]
    options = {"policy": [folder / "careless.toml", "default"], "set": changes, "games": 1500}
    return analysis.energy("bakugan", **options, out=folder / "plan.toml"), options, folder / "plan.toml"


def test_never_energizing_loses_clearly_for_a_deck_of_dear_cards(dear):
    rows = dear[0].frame.set_index("name")
    assert rows.high["stop at 0"] < 0.1 and rows.low["stop at 4"] > 0.4 and rows.diff_low["stop at 4"] > 0.3


def test_the_plan_is_measured_on_fresh_games_and_its_file_plays_it(dear):
    result, options, path = dear[0].to_dict(), dear[1], dear[2]
    assert result["improved"] and result["plan"]["energy_cap"] >= 4 and result["after"]["diff_low"] > 0.3
    frame = analysis.play("bakugan", games=3000, set=options["set"], policy=[path, "default"]).frame[1500:]
    assert (frame.winner == "pyrus-rush").sum() / frame.winner.notna().sum() == result["after"]["win_rate"]


def test_the_card_that_wins_the_game_is_the_worst_to_give_up():
    frame = analysis.energy("bakugan", set=["BB-93.cost=3", "BB-93.effect=attack pyrus 40"], games=300).frame
    assert frame.iloc[-1]["name"] == "BB-93 Fireball" and frame.iloc[-1].diff_high < 0


def test_energy_made_is_one_a_turn_up_to_the_cap(dear):
    turns = dear[0].turns
    assert (
        list(turns.made[:4]) == [1, 2, 2, 2]
        and np.allclose(turns.spent + turns.idle, turns.made)
        and turns.spent[0] == 0
    )


def test_first_and_never_are_obeyed(tmp_path):
    (tmp_path / "order.toml").write_text('energize_first = ["BB-207"]\nenergize_never = "BB-168"', encoding="utf-8")
    cards, usual = (
        analysis.play("bakugan", games=500, policy=each).cards.set_index("id")
        for each in (tmp_path / "order.toml", "default")
    )
    assert (
        cards.energized["BB-168"] == 0 < usual.energized["BB-168"]
        and cards.energized["BB-207"] > 0.9 * cards.drawn["BB-207"]
    )


def test_a_position_is_the_one_asked_for():
    setup = setup_of("bakugan")
    deck, match, hand = (
        setup.lineups[0],
        seated(setup),
        [setup.cards.table.find(each) for each in ("BB-93", "BB-93", "BB-207")],
    )
    staged, reached = setup.game.energy_choices().staged(match.packed, deck, 0, hand, 3, hand[2]), 0
    for number in range(30):
        state = next(
            (state for _, state in GameRunner(seated(setup, staged)).steps(number) if not state.public.status.is_void),
            None,
        )
        if state is not None:
            held = [card.id for slot, card in enumerate(deck.main) if state.private[0].hand >> slot & 1]
            assert held == ["BB-93"] * 2 and state.public.players[0].energy == 4 == state.public.status.turn
            count_cards(state, staged.tables, 0)
            reached += 1
    assert reached > 10


def test_in_a_position_it_keeps_the_card_that_wins_and_builds_the_energy_for_it():
    options = {"set": ["BB-93.cost=4", "BB-93.effect=attack pyrus 40"], "games": 3000}
    frame = analysis.energy("bakugan", hand="Fireball, Block Outsiders", energy=3, **options).frame
    assert list(frame["name"]) == ["BB-168 Block Outsiders", "none", "BB-93 Fireball"] and frame.diff_high[1] < 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hand": "Fireball"}, "together"),
        ({"hand": "Ice Wall", "energy": 2}, "unknown card of pyrus-rush"),
        ({"hand": "4 Fireball", "energy": 2}, "pyrus-rush has 3"),
        ({"hand": "Fireball", "energy": 35, "games": 50}, "none of 50 games"),
        ({"policy": "random"}, "only on default"),
        ({"game": "bionicle"}, "no energy choices"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(analysis.InputError, match=message):
        analysis.energy(**{"game": "bakugan"} | options)


def test_a_choice_is_never_measured_on_the_games_that_picked_it(monkeypatch):
    module, trials = sys.modules[PositionExperiment.__module__], []

    def trial(variants, games, *arguments):
        """The scouting games are given in the wrong order, as bad luck might have it."""
        trials.append((games, run_trial(variants, games, *arguments)))
        return trials[-1][1][:: -1 if len(trials) == 1 else 1]

    monkeypatch.setattr(module, "run_trial", trial)
    changes = ["BB-93.cost=3", "BB-93.effect=attack pyrus 40"]
    answer = analysis.energy("bakugan", set=changes, hand="Fireball", energy=3, games=400).to_dict()
    _, (picking, _), (measuring, results) = trials
    assert answer["finding"].startswith("Energize nothing") and set(picking).isdisjoint(measuring)
    assert answer["rows"][0]["win_rate"] == share_of(results[0].variant).rate


def test_an_energy_choice_that_is_forced_on_the_expert_holds_while_it_decides_all_else():
    setup = setup_of("bakugan", policy="expert")
    choices, expert = setup.game.energy_choices(), setup.players[0]
    capped = choices.forced_on(expert, {"energy_cap": 0})
    rows = GameRunner(seated(setup.with_players(capped, expert.with_weights({"energy_cap": 0})))).play(range(20))
    assert not rows["metrics"]["energy_cards"][:, 0].any() and rows["metrics"]["energy_cards"][:, 1].any()


def test_a_plan_is_confirmed_with_the_expert_making_the_other_decisions(tmp_path):
    (tmp_path / "miser.toml").write_text("energy_cap = 1", encoding="utf-8")
    result = analysis.energy("bakugan", policy=[tmp_path / "miser.toml", "default"], games=100)
    assert "With expert making all the other decisions of both sides, the gain holds" in str(result)
