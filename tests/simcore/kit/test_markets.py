"""Studies of a game with a shared market and no decks, and of one whose decks have a budget."""

import random

import pytest

import analysis
from analysis.experiments.whole_game import side_searches
from analysis.files.games import read_game
from tests.support import setup_of


class Bazaar(analysis.Game):
    """The first side buys a card and plays it, and wins with a chance of its worth in tenths."""

    cards = {"Gem": {"worth": 8, "size": 1}, "Rock": {"worth": 5, "size": 1}}
    public = {"bought": []}
    actions = ["buy", "play"]

    def setup(self):
        self.begin_turn(0)

    def legal_actions(self):
        for card in self.all_cards:
            if not self.public.bought:
                self.offer("buy", card)
            elif card in self.public.bought or card == "Rock":
                self.offer("play", card)

    def apply(self, action):
        self.public.bought.append(action.card)
        if action == "play":
            self.win(0 if self.chance(action.worth / 10 * action.size / action.size) else 1)

    @analysis.policy
    def default(view, actions):
        return max(actions, key=lambda each: each.worth)


@pytest.fixture(scope="module")
def bazaar():
    return read_game(Bazaar)


def test_a_market_card_is_weighed_by_forbidding_only_its_purchase(bazaar):
    result = analysis.impact(bazaar, games=20_000)
    rows = result.frame.set_index(["side", "name"]).worth["first"]
    assert rows.to_dict() == pytest.approx({"First without buying Gem": 0.3, "First without buying Rock": 0}, abs=0.015)
    assert "No result changed when First was forbidden buying Rock." in str(result)


@pytest.mark.filterwarnings("ignore:the search passed over Gem.worth")
def test_rebalance_passes_over_a_value_that_breaks_the_game(bazaar):
    with pytest.warns(analysis.InputWarning, match="passed over Gem.size=0, .*ZeroDivisionError"):
        assert "Gem.worth=5" in str(analysis.rebalance(bazaar, games=5000))


def test_a_log_of_a_game_without_lists_is_judged(bazaar, tmp_path):
    (tmp_path / "log.csv").write_text("winner\n" + "second\n" * 20)
    assert not analysis.playtests(bazaar, tmp_path / "log.csv", games=2000).to_dict()["consistent"]


class Budget(analysis.Game):
    """Each point of power adds 4 points of win rate, and costs a coin. Only Bargain and Dud depart from that."""

    cards = {
        **{f"C{cost}": {"cost": cost, "power": cost, "clan": ""} for cost in range(5)},
        "Bargain": {"cost": 1, "power": 3, "clan": "red"},
        "Dud": {"cost": 4, "power": 2, "clan": "blue"},
        "Dream": {"cost": 7, "power": 9, "clan": "blue", "text": "Too dear, alas."},
    }
    lists = {"plain": ["C0", "C1", "C2"]}
    deck_rules = {"size": 3, "copies": 1, "total": {"cost": 6}, "different": {"clan": 1}}

    def setup(self):
        lead = sum(card.power for card in self.cards[0]) - sum(card.power for card in self.cards[1])
        self.win(0 if self.chance(0.5 + 0.04 * lead) else 1)

    def legal_actions(self):
        self.offer(0)

    def apply(self, action):
        pass


@pytest.fixture(scope="module")
def budget():
    return read_game(Budget)


@pytest.mark.slow
def test_a_card_is_judged_beside_others_of_its_price(budget):
    found = analysis.ratings(budget, budget=150_000, tolerance=0.04).to_dict()
    assert (found["too_strong"], found["too_weak"], found["unsettled"]) == (["Bargain"], ["Dud"], [])


def test_mixes_are_of_a_column_s_words(budget):
    rows = analysis.compositions(budget, by="clan", games=2000, samples=20).frame.set_index("name").win_rate
    assert rows["red"] > rows["blue"] + 0.05


def test_an_empty_cell_changes_no_card_that_has_0_there(budget, tmp_path):
    (tmp_path / "same.csv").write_text("name,cost,power\nC0,,\n")
    assert analysis.cards(budget, cards=tmp_path / "same.csv").to_dict() == analysis.cards(budget).to_dict()


@pytest.mark.parametrize("name", ["cards.csv", "cards.xlsx"])
def test_a_table_that_was_written_with_the_game_s_own_text_column_is_read_back(budget, tmp_path, name):
    analysis.cards(budget, set="Dream.power=8", out=tmp_path / name)
    dream = analysis.cards(budget, cards=tmp_path / name).frame.set_index("id").loc["Dream"]
    assert (dream.power, dream.text) == (8, "Too dear, alas.")


def test_a_category_in_place_of_a_card_is_named_as_one(budget):
    with pytest.raises(analysis.InputError, match="'blue' is a value of clan, and not a card"):
        analysis.cards(budget, set="blue.power=1")


def test_a_change_is_worth_something_only_to_the_decks_that_have_its_card(budget):
    # Two more points of power add 8 points.
    (row,) = analysis.changes(budget, set="Bargain.power=5", budget=60_000).frame.to_dict("records")
    assert row["gain"] == pytest.approx(0.08, abs=0.02) and 0.2 < row["in_matches"] < 0.95


def test_a_tight_total_still_gives_full_random_decks():
    cards = {f"C{number}": {"cost": cost} for number, cost in enumerate([0, 1, 1, 2, 2, 2, *range(4, 16)])}
    rules = {"size": 12, "copies": 3, "total": {"cost": 20}}
    lists = {"cheap": ["C0", "C1", "C2", "C3"] * 3}
    setup = setup_of(read_game(type("Tight", (Budget,), {"cards": cards, "lists": lists, "deck_rules": rules})))
    editor, like = setup.editor(), setup.lineups[0]
    decks = [editor.build(editor.at_random(like, random.Random(seed)), like) for seed in range(100)]
    assert {card["cost"] for deck in decks for card in deck.cards} >= {0, 1, 2, 4, 5, 6, 7, 8}


def test_no_patch_makes_a_deck_illegal(budget, tmp_path):
    (tmp_path / "weak.txt").write_text("C0\nC1\nDud\n")
    (tmp_path / "strong.txt").write_text("C2\nBargain\nC3\n")
    assert ".power=" in str(analysis.rebalance(budget, [tmp_path / "strong.txt", tmp_path / "weak.txt"], games=5000))


def test_a_symmetric_game_is_even_though_one_side_s_search_finds_nothing(budget, monkeypatch):
    starts, respond = side_searches.starting_lists, side_searches.SideSearches.respond
    monkeypatch.setattr(side_searches, "starting_lists", lambda *given: starts(*given) if given[1] else given[2][:1])
    monkeypatch.setattr(
        side_searches.SideSearches, "respond", lambda self, *given: self._side and respond(self, *given)
    )
    # The deck that the first side is left with has 3 power, and the best has 8, which would win 70%.
    assert analysis.meta(budget, budget=30_000).to_dict()["best"]["win_rate"] == pytest.approx(0.5, abs=0.07)
