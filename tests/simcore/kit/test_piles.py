"""Piles, cards and named actions, compiled and as plain Python."""

import inspect
import re
from collections import Counter
from dataclasses import replace

import pytest

import analysis
from analysis.files.games import read_game
from simcore.kit.piles import ENTRY
from simcore.runtime.assembly import assembled
from simcore.runtime.game_runner import GameRunner, StuckGame
from tests.simcore.kit import language
from tests.support import match_of, setup_of


@pytest.fixture(scope="module")
def game():
    return read_game(language.Language)


@pytest.mark.parametrize("debug", [False, True])
def test_all_that_the_game_asserts_of_lists_holds_of_piles(game, debug):
    answer = analysis.check_game(game, debug=debug, policy=["random", "dearest"]).to_dict()
    assert answer["problems"] == [] and answer["positions"] >= 60


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize(
    ("fault", "code", "cause"),
    [
        (1, "deck.pop()", "empty pile"),
        (2, "//= self.metrics", "ZeroDivisionError"),
        (3, "life[self.public.size]", "IndexError"),
        (4, "size = max(card.cost", "ValueError"),
    ],
)
def test_an_error_in_a_game_gives_its_line(game, fault, code, cause, debug):
    (line,) = (n for n, text in enumerate(inspect.getsource(language).splitlines(), 1) if code in text)
    (problem,) = analysis.check_game(game, debug=debug, policy="random", rule={"fault": fault}).to_dict()["problems"]
    assert re.search(rf"language.py, line {line}: .*{cause}.*{re.escape(code)}", problem) and "game 0" in problem


def test_no_clause_is_said_to_hold_if_games_broke_off(game):
    # Only a random player ever bids.
    result = analysis.check_game(game, policy=["random", "dearest"], rule={"fault": 5})
    assert result.to_dict()["positions"] and "not fully checked" in str(result) and "holds" not in str(result)


def test_actions_and_piles_are_shown_in_words(game):
    live = analysis.live_game(game)
    plays = [f"Play {name}" for name in ("Imp", "Ogre", "Bolt", "Fog")]
    assert [each.text for each in live.actions] == [*plays, "Attack Fog with Ogre", "Bid -3", "End turn"]
    zones = {zone.title: [piece.name for piece in zone.pieces] for zone in live.view.scene.zones}
    assert zones["First's hand"] == ["2 × Imp", "Ogre", "Bolt", "Fog"] and zones["Second's deck"] == ["3 cards"]
    assert zones["Stalls 3"] == ["Fog", "Imp"]
    assert zones["Second's lanes 3"] == ["Ogre"] and zones["First's traps 3"] == ["2 cards"]
    live.play(5)
    assert [event.words for event in live.view.events] == ["First bids -3."]
    assert "First: play Ogre." in str(analysis.replay(game, policy="dearest"))


class Passing(analysis.Game):
    """Each draws from its own deck. The first then slips one card, unseen, into a shared pile, and shows another."""

    cards = {name: {"rank": rank} for rank, name in enumerate("ABCDEF")}
    lists = {"one": ["A", "B", "C", "D"], "two": ["E", "E", "F"]}
    public = {"shown": []}
    private = {"hand": []}
    hidden = {"deck": [[], []], "crib": ["F"]}
    actions = ["slip", "show", "wait", "end"]

    def setup(self):
        for side in range(2):
            self.hidden.deck[side].extend(self.cards[side])
            self.hidden.deck[side].shuffle()
            self.private[side].hand.draw(self.hidden.deck[side], 2 - side)
        self.begin_turn(0)

    def legal_actions(self):
        if self.side:
            self.offer("wait")
            self.offer("end")
        else:
            self.offer("slip" if len(self.hidden.crib) == 1 else "show", self.private[0].hand[0])

    def apply(self, action):
        if self.side:
            self.tie()
        else:
            self.private[0].hand.move(action.card, self.hidden.crib if action == "slip" else self.public.shown)
            self.ask(int(action == "show"))


@pytest.fixture(scope="module")
def passing():
    return read_game(Passing)


def names_in(pile):
    return "".join(sorted(" ABCDEF"[card & ENTRY] for card in pile.cards[: pile["count"]]))


def test_what_is_public_says_nothing_of_the_cards_out_of_sight(passing):
    runner = GameRunner(match_of(passing))
    after_the_slip = [[state for _, state in runner.steps(number)][1] for number in range(30)]
    assert len({state.hidden.piles.tobytes() for state in after_the_slip}) > 10
    assert len({state.public.tobytes() for state in after_the_slip}) == 1


def test_a_redeal_makes_every_arrangement_that_fits_equally_likely(passing):
    match, kernel, deals = match_of(passing), passing.kernel(), Counter()
    state, dealt = [state for _, state in GameRunner(match).steps(0)][2], kernel.state.new()
    shown, held = names_in(state.public.piles[0]), names_in(state.private[1].piles[0])
    for luck in range(900):
        kernel.redeal(state.public, state.private[1], 1, match.packed.tables, luck, dealt)
        assert dealt.public == state.public
        deals[tuple(map(names_in, dealt.hidden.piles))] += 1
    # Any of the first side's three other cards may be the one in the crib, and the second's deck is what it lacks.
    unseen, own = "ABCD".replace(shown, ""), "EEF".replace(held, "", 1)
    assert deals.keys() == {(unseen.replace(card, ""), own, f"{card}F") for card in unseen}
    assert all(count == pytest.approx(300, abs=50) for count in deals.values())


def test_a_person_is_told_of_a_card_only_once_it_is_shown(passing):
    live = analysis.live_game(passing, side=1)
    (shown,) = next(zone for zone in live.view.scene.zones if zone.title == "Shown").pieces
    assert [event.words for event in live.view.events][1:] == ["First: slip a card.", f"First: show {shown.name}."]
    assert [event.card for event in live.view.events][1:] == ["a card", shown.name]


class Hoard(analysis.Game):
    cards = {"Coin": {"worth": 1}}
    rules = {"from_turn": 1, "coins": 150}
    public = {"purse": []}

    def setup(self):
        self.begin_turn(0)

    def legal_actions(self):
        self.offer("pass")

    def apply(self, action):
        for _ in range(self.rules.coins * (self.turn >= self.rules.from_turn)):
            self.public.purse.insert(0, "Coin")
        self.begin_turn(1 - self.side)


def test_a_pile_that_runs_away_is_a_timeout_but_one_that_is_overfilled_at_once_is_a_fault():
    game = read_game(Hoard)
    games = analysis.play(game, games=5).frame
    assert set(games.end) == {"pile-limit"} and set(games.turns) == {3}
    for rule in ({"coins": 401}, {"coins": 20_000, "from_turn": 2}):
        with pytest.raises(StuckGame, match="a pile holds at most 400 cards"):
            analysis.play(game, games=1, rule=rule)


def test_a_draft_is_assembled_into_the_match_that_python_packs(game):
    setup = setup_of(game)
    one, two = setup.lineups
    dearer = replace(two, cards=(two.cards[0].with_values(cost=9), one.cards[1]))
    pairs = [(one, two), (two, dearer), (two, one), (dearer, dearer)]
    drafts = game.drafts(pairs, setup.rules)
    made = [assembled(game.kernel(), replace(drafts, matches=drafts.matches[place:])) for place in range(len(pairs))]
    for pair, each in zip(pairs, made, strict=True):
        packed = game.pack(pair, setup.rules)
        assert (each.tables.tobytes(), each.opening.tobytes()) == (packed.tables.tobytes(), packed.opening.tobytes())
    tables = made[1].tables
    assert [list(tables.pool["numbers"][entries[:2], 0]) for entries in tables.lists] == [[2, 2], [9, 4]]


def test_compiled_code_prints_and_raises_with_the_numbers_that_it_has(game, capfd):
    (problem,) = analysis.check_game(game, policy="random", rule={"fault": 6}).to_dict()["problems"]
    assert "ValueError: 42" in problem and "the fault is 6" in capfd.readouterr().out
