"""The game that `evenmatch new` writes, and the studies on it."""

import json
import re
import shlex
from collections import Counter

import pytest

import analysis
from analysis.execution import pace
from analysis.files.games import read_game
from simcore.kit.plain_play import PlainMatch
from simcore.runtime.game_runner import GameRunner
from tests.release.surface import command
from tests.support import ROOT, match_of, setup_of


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games") / "skirmish"
    assert json.loads(command("new", folder, "--json").stdout)["game"] == f"{folder / 'game.py'}:Skirmish"
    return folder / "game.py"


@pytest.fixture(scope="module")
def game(file):
    return read_game(file)


@pytest.mark.parametrize(("name", "message"), [("", "is already there"), ("2nd", "cannot name a game")])
def test_new_overwrites_nothing_and_needs_a_name_for_the_class(file, name, message):
    before, done = file.read_bytes(), command("new", file.parent / name)
    assert done.returncode == 2 and message in done.stderr and file.read_bytes() == before


@pytest.mark.parametrize("policy", ["default", "random"])
def test_plain_python_plays_the_same_games(game, policy):
    setup, runner = setup_of(game, policy=policy), GameRunner(match_of(game, policy=policy))
    plain = PlainMatch(game, setup.lineups, setup.rules, setup.players, setup.titles)
    for number in range(3):
        *_, (_, last) = runner.steps(number)
        assert plain.play(setup.seed, number)[0].tobytes() == last.tobytes()


def test_debug_prints_cards_by_name_and_compiles_nothing(file):
    source = file.read_text().replace(
        "        self.start_turn(self.roll",
        "        print({'list': self.cards[0][:2]})\n        self.start_turn(self.roll",
    )
    file.with_name("printing.py").write_text(source)
    done = command("check-game", file.with_name("printing.py"), "--debug", "--games", 1, "--json")
    assert json.loads(done.stdout)["legal"] and "{'list': [Jab, Jab]}" in done.stderr


@pytest.mark.slow
def test_the_manual_s_commands_run(game, file, monkeypatch):
    monkeypatch.chdir(file.parents[1])
    monkeypatch.setattr("analysis.specs.setup.read_game", lambda _: game)
    page = (ROOT / "docs" / "own-games.md").read_text(encoding="utf-8")
    for line in re.findall(r"^evenmatch ((?!app).+ skirmish/.+)", page, re.MULTILINE):
        done = command(*shlex.split(line.replace("--minutes 1", "--budget 2000")), "--json")
        assert done.returncode == 0 and json.loads(done.stdout), done.stderr


@pytest.mark.slow
def test_a_planted_card_is_rated_first_and_the_improved_deck_has_its_legal_three(game, tmp_path):
    plant = {"set": "Potion.damage=12", "budget": 30_000}
    assert analysis.ratings(game, **plant).to_dict()["too_strong"][0] == "Potion"
    analysis.optimize(game, ["fire", "stone"], out=tmp_path / "best.txt", games=2000, **plant)
    deck = Counter(card.name for card in setup_of(game, [tmp_path / "best.txt"] * 2).lineups[0].cards)
    assert deck["Potion"] == max(deck.values()) == 3 and deck.total() == 20


def test_a_card_that_a_table_adds_is_played_and_named(game, tmp_path):
    (tmp_path / "more.csv").write_text("id,name,type,cost,damage\nNova,Nova,spell,0,30\n")
    deck = (ROOT / "analysis/cli/starter/decks/fire.txt").read_text().replace("3 Jab", "3 Nova")
    (tmp_path / "nova.txt").write_text(deck)
    events = analysis.events(game, [tmp_path / "nova.txt", "stone"], cards=tmp_path / "more.csv", games=20).frame
    played = events.index[events.card == "Nova"]
    assert len(played) and (events.amount[played + 1] == 30).all()


class Busy(analysis.Game):
    rules = {"rolls": 1}

    def setup(self):
        self.win(sum(self.roll(6) for _ in range(self.rules.rolls)) % 2)

    def legal_actions(self):
        self.offer(0)

    def apply(self, action):
        pass


def test_a_game_s_pace_is_measured_once_and_kept(monkeypatch, tmp_path):
    game = read_game(Busy)
    monkeypatch.setattr(pace, "cache_folder", lambda: tmp_path)
    assert pace._timed(setup_of(game)) > 0
    monkeypatch.setattr(pace, "_timed", lambda setup: 3_000_000 / setup.rules["rolls"])
    paces = [pace.pace_of(setup_of(game, rule={"rolls": rolls})) for rolls in (1, 1000, 10**8)]
    monkeypatch.setattr(pace, "_known", {})
    monkeypatch.setattr(pace, "_timed", None)
    assert paces == [100_000, 2000, 1] and pace.pace_of(setup_of(game, rule={"rolls": 1000})) == 2000
    assert pace.pace_of(setup_of(type("Paced", (Busy,), {"pace": 7}))) == 7
