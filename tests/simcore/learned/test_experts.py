"""The shipped experts: what they may see, and how well they play."""

import random

import numpy as np
import pytest

import analysis
from analysis.experiments.training.courses import Course
from analysis.experiments.training.lists import ListMaker
from analysis.specs.options import MatchOptions
from analysis.specs.setup import prepare
from simcore.players.learned.evaluator import Task
from simcore.players.learned.policy import chance_for
from simcore.registry import find_game
from simcore.runtime.game_runner import GameRunner
from tests.support import ROOT, match_of

CARD_GAMES = ["bionicle", "bakugan"]
ABILITIES = ROOT / "docs/examples/abilities.csv"


def score_against_default(game, games, policy="expert", **options):
    """Over both sides, with what nobody wins as a half."""
    points = 0
    for side, policies in enumerate(([policy, "default"], ["default", policy])):
        result = analysis.play(game, games=games, policy=policies, **options).to_dict()
        points += result["sides"][side]["wins"] + (result["draws"] + result["timeouts"]) / 2
    return points / (2 * games)


def beats_default(game, games, **options):
    """By three standard errors of an even match."""
    return score_against_default(game, games, **options) > 0.5 + 3 * 0.5 / np.sqrt(2 * games)


@pytest.mark.parametrize("game", CARD_GAMES)
def test_it_is_small_and_beats_default(game):
    assert find_game(game).expert_file().stat().st_size < 2 * 10**6 and beats_default(game, 600)


@pytest.mark.parametrize("victory", ["last-standing", "leaders", "one-turn"])
def test_it_beats_default_under_every_other_reading(victory):
    # Under one-turn, the default squads leave Spirit almost no chance, whoever plays.
    assert beats_default("bionicle", 200, lists=["toa-strike", "brotherhood"], rule=f"victory={victory}")


@pytest.mark.filterwarnings("ignore::simcore.errors.InputWarning")
def test_it_beats_default_with_effects_that_it_never_met():
    practised = find_game("bionicle").practice_effects(None)
    assert not [line for line in practised if f",{line}\n" in ABILITIES.read_text(encoding="utf-8").replace('"', "")]
    assert all(map(find_game("bionicle").is_an_effect, practised)) and beats_default("bionicle", 200, cards=ABILITIES)


@pytest.mark.parametrize(
    ("game", "lists"), [("bionicle", None), ("bakugan", None), ("bakugan", ["darkus-sacrifice", "haos-domination"])]
)
def test_no_score_and_no_judgement_changes_when_all_that_is_unseen_is_dealt_again(game, lists):
    match, kernel = match_of(game, lists, policy="expert"), find_game(game).kernel()
    tables, dealt, actions, judgements = match.packed.tables, kernel.state.new(), kernel.actions.new(), set()

    def thoughts(state):
        runner, side = GameRunner(match), int(state.public.status.to_move)
        evaluator = runner.evaluators[side].evaluator
        kernel.legal_actions(state, tables, actions)
        if actions.count == 1:
            return None
        runner.choice(state.public, state.private[side], actions)
        scores, evaluator.task = evaluator.scores[: actions.count].tolist(), Task.JUDGE
        runner.choice(state.public, state.private[side], actions)
        return *scores, evaluator.chance

    for luck, (_, state) in enumerate(list(GameRunner(match).steps(0))[:-1:3]):
        side = state.public.status.to_move
        kernel.redeal(state.public, state.private[side], side, tables, luck, dealt)
        seen = thoughts(state)
        assert thoughts(dealt) == seen
        judgements.add(seen)
    assert len(judgements) > 20


@pytest.mark.parametrize("lists", [None, ["darkus-sacrifice", "haos-domination"]])
def test_what_it_keeps_from_earlier_decisions_changes_no_judgement(lists):
    match, kernel = match_of("bakugan", lists, policy="expert"), find_game("bakugan").kernel()
    keeping, actions, chances = GameRunner(match), kernel.actions.new(), set()
    for _, state in list(GameRunner(match).steps(1))[:-1]:
        kernel.legal_actions(state, match.packed.tables, actions)
        view = state.public, state.private[state.public.status.to_move], actions
        chances.add(fresh := chance_for(GameRunner(match), *view))
        assert chance_for(keeping, *view) == fresh
    assert len(chances) > 20


@pytest.mark.parametrize("game", CARD_GAMES)
def test_it_keeps_nothing_from_a_game_between_other_lists(game):
    setup, games = prepare(MatchOptions.read(game=game)), range(40)
    maker = ListMaker(setup, random.Random(1))
    course = Course.of(setup, [(maker.well_made(0), maker.well_made(1)) for _ in range(10)])
    match = course.match(match_of(game, policy="expert").policies, games, random.Random(1))
    alone = [GameRunner(match).play(range(number, number + 1)).tobytes() for number in games]
    assert GameRunner(match).play(games).tobytes() == b"".join(alone)


@pytest.mark.parametrize(("game", "card"), [("bionicle", "TOA-1"), ("bakugan", "AA-145")])
def test_a_card_made_up_today_is_played_like_the_shipped_card_that_it_copies(game, card, tmp_path):
    analysis.lists(game, out=tmp_path)
    usual = find_game(game).default_lists
    copy = analysis.cards(game).frame.query("id == @card").drop(columns=["text", "playable"])
    old, text = copy.name.item(), (tmp_path / f"{usual[0]}.txt").read_text(encoding="utf-8")
    (tmp_path / "new.txt").write_text(text.replace(f"{card} ", "").replace(old, "Novelty"), encoding="utf-8")
    made_up = copy.assign(id="NEW-1", name="Novelty", aliases="")
    first, second = (
        analysis.play(game, lists, games=40, policy="expert", cards=cards).frame[["turns", "decisions", "end"]]
        for lists, cards in ((usual, None), ([tmp_path / "new.txt", usual[1]], made_up))
    )
    assert old in text and first.equals(second)


@pytest.mark.parametrize("game", CARD_GAMES)
def test_a_search_on_top_simulates_and_sees_nothing_hidden(game):
    runner = GameRunner(match_of(game, policy=["search:30:expert", "default"]))
    runner.play(range(1))
    assert runner.searchers[0].simulated > 0
    assert analysis.check_game(game, games=1, policy="search:8:expert").to_dict()["problems"] == []
