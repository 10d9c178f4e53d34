"""One game by hand."""

import random

import pytest

import analysis
from analysis.execution.context import RunContext
from analysis.live.coach import Coach
from tests.analysis.studies.planted_games import Tug


def played_at_random(game, seed=0):
    dice = random.Random(seed)
    while not game.over:
        yield game
        game.play(dice.randrange(len(game.actions)))


def test_a_person_who_holds_at_twenty_plays_the_game_that_the_policy_would():
    game = analysis.live_game("pig", side="second", opponent="hold:25", seed=9)
    while not game.over:
        score, total = (int(zone.pieces[-1].detail.split()[0]) for zone in game.view.scene.zones)
        word = "Hold" if total >= 20 or score + total >= 100 else "Roll"
        game.play(next(index for index, each in enumerate(game.actions) if each.text.startswith(word)))
    replay = analysis.replay("pig", policy=["hold:25", "hold:20"], seed=9).to_dict()
    assert (game.winner, game.view.turn, game.actions) == (replay["winner"], replay["turns"], ())
    with pytest.raises(analysis.InputError, match="is over"):
        game.play(0)


@pytest.mark.parametrize("index", [-1, 2, 0.0, "0", True])
def test_an_action_that_is_not_on_offer_is_refused_and_changes_nothing(index):
    game = analysis.live_game("pig")
    view = game.view
    with pytest.raises(analysis.InputError, match="from 0 to 1"):
        game.play(index)
    assert game.view is view


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("name", ["bionicle", "bakugan"])
def test_every_action_has_words_of_its_own_and_points_at_what_is_shown(name, side):
    for seed in range(3):
        for game in played_at_random(analysis.live_game(name, side=side, opponent="random", seed=seed), seed):
            scene, texts = game.view.scene, [each.text for each in game.actions]
            assert len(set(texts)) == len(texts) > 1 and game.view.question in repr(game)
            if name == "bionicle":
                keys = {"", *(p.key for zone in scene.zones for p in zone.pieces), *(f"cell-{n}" for n in range(30))}
                assert {key for each in game.actions for key in (each.source, each.target)} <= keys


def test_the_other_squad_s_formation_is_hidden_until_it_is_turned_up(tmp_path):
    def opening(back_row):
        (tmp_path / "makuta.txt").write_text("Cahdok & Gahdok @ c1\nMuaka @ {}\nFikou @ {}".format(*back_row))
        (tmp_path / "spirit.txt").write_text("Tahu @ c1\nVakama")
        game = analysis.live_game("bionicle", [tmp_path / "spirit.txt", tmp_path / "makuta.txt"], rule="first=spirit")
        placing = repr(game)
        game.play(0)
        return placing + repr(game)

    seen = opening(["a3", "b3"])
    assert seen == opening(["b3", "a3"]) and seen.count("Face down") == 2 and "Muaka" not in seen


def test_no_card_that_stays_in_the_other_hand_or_deck_is_ever_named():
    for seed in range(4):
        for game in played_at_random(analysis.live_game("bakugan", opponent="default", seed=seed), seed):
            state, cards = game._game._state, game.setup.lineups[1].main
            player = state.public.players[1]
            secret = (int(state.private[1].hand) | int(state.private[1].energy)) & ~int(
                player.shown | player.shown_energy
            )
            secret |= sum(1 << (int(card) & 63) for card in state.hidden.decks[1][: player.deck_count])
            secret &= ~int(state.private[0].remembered[1].outside)
            names = {card.name for card in cards} - {c.name for slot, c in enumerate(cards) if not secret >> slot & 1}
            names -= {card.name for card in game.setup.lineups[0].cards}
            drawn = [
                event for event in game.view.events if event.side == 1 and event.kind in ("draw", "energize", "aim")
            ]
            assert not [event for event in drawn if event.card in names or event.kind == "aim"]
            assert not names & {piece.name for zone in game.view.scene.zones for piece in zone.pieces}


def test_a_user_s_game_has_plain_actions_and_the_coach_finds_the_move_that_cost_most():
    game = analysis.live_game(Tug)
    assert [each.text for each in game.actions] == ["Action 0", "Action 1"]
    game.play(0)
    coach = Coach(game, RunContext())
    # Resting gives up 5 strength, which is worth 10 points.
    (mistake,) = coach.mistakes()
    assert (mistake.decision, mistake.better) == (0, 1) and 0 < mistake.loss.low < 0.1 < mistake.loss.high
    assert coach.chance(game.decisions[0]) == pytest.approx(0.5, abs=0.15)
