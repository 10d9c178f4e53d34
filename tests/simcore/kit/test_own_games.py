"""A user's game in one file."""

import json
import re
import shlex

import pytest

import analysis
from simcore.compiler.user_code.digest import CodeDigest
from simcore.contract.kernel import Kernel
from simcore.kit import game as kit
from tests.release.surface import command
from tests.support import ROOT, python_blocks

DUEL = python_blocks("own-games.md")[-1]


@pytest.fixture
def saved(tmp_path):
    def save(*edits):
        source = DUEL
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "duel.py").write_text(source, encoding="utf-8")
        return f"{tmp_path / 'duel.py'}:Duel"

    return save


@pytest.fixture(scope="module")
def compiled():
    return {}


@pytest.fixture
def shared_compiles(compiled, monkeypatch):
    """A user's code is compiled at every call. Here, code that has not changed is compiled once for all tests."""

    def share(name):
        compile_afresh = getattr(kit, name)

        def compile_once(code, *arguments):
            kernels = [each for each in arguments if isinstance(each, Kernel)]
            key = (CodeDigest(code).digest, *kernels)
            if key not in compiled:
                compiled[key] = compile_afresh(code, *arguments)
            return compiled[key]

        monkeypatch.setattr(kit, name, compile_once)

    share("compile_game")
    share("compile_policy")


class Dice(analysis.Game):
    """Each rolls a die, and the higher wins."""

    rules = {"bonus": 0, "ties": True, "upset": 0.0}

    def setup(self):
        self.begin_turn(0)

    def legal_actions(self):
        self.offer(7)

    def apply(self, action):
        lead = self.roll(6) + self.rules.bonus - self.roll(6)
        if self.chance(self.rules.upset):
            self.win(1)
        elif lead:
            self.win(int(lead < 0))
        elif self.rules.ties:
            self.tie()


@pytest.mark.parametrize(
    ("rule", "wins", "draws"),
    [({}, 15 / 36, 6 / 36), ({"bonus": 1, "ties": False}, 21 / 31, 0), ({"upset": 0.5}, 15 / 72, 6 / 72)],
)
@pytest.mark.usefixtures("shared_compiles")
def test_a_class_plays_by_its_own_odds(rule, wins, draws):
    result = analysis.play(Dice, games=100_000, rule=rule).to_dict()
    assert result["sides"][0]["wins"] / 100_000 == pytest.approx(wins, abs=0.006)
    assert result["draws"] / 100_000 == pytest.approx(draws, abs=0.005) and result["policies"] == ["random"] * 2


def test_cards_lists_and_an_edit_all_take_effect(saved, tmp_path):
    def rate(game, **options):
        return analysis.play(game, games=20_000, policy="reckless", **options).to_dict()["sides"][0]["win_rate"]

    (tmp_path / "knights.txt").write_text("2x Knight", encoding="utf-8")
    assert rate(saved(), set="Archer.strength=5", rule="goal=1") == 0
    assert rate(saved(), lists=[tmp_path / "knights.txt", "archers"]) == 1
    assert rate(saved(("lead > 0", "lead < 0")), lists=[tmp_path / "knights.txt", "archers"]) == 0


@pytest.mark.slow
@pytest.mark.usefixtures("shared_compiles")
def test_the_manual_s_commands_run_and_so_do_the_others(saved, tmp_path, monkeypatch):
    saved()
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "own-games.md").read_text(encoding="utf-8")
    commands = [shlex.split(line) for line in re.findall(r"^evenmatch (.+ duel.py.+)", page, re.MULTILINE)]
    commands += [[name, "duel.py"] for name in ("replay", "cards", "lists", "check", "weights", "events")]
    for arguments in [*commands, ["play", "duel.py", "--policy", "red.toml"]]:
        done = command(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout)["game" if arguments[0] != "check" else "legal"]


# Each fault is switched on by its own number in the rule option `fault`, so that one compile serves them all.
PLANTED_FAULTS = [
    ('{"goal": 5}', '{"goal": 5, "fault": 0}'),
    (
        "self.offer(BACK_DOWN)",
        "self.offer(BACK_DOWN)\n"
        "        if self.rules.fault == 1 and self.private[1 - self.side].strength > 3: self.offer(2)\n"
        "        if self.rules.fault == 2: self.metrics[0].fights += 1",
    ),
    (
        "self.draw_card(1 - side)",
        "if self.rules.fault != 3: self.draw_card(side if self.rules.fault == 4 else 1 - side)",
    ),
    ("(self.rules.goal + 1)", "(-2 if self.rules.fault == 5 else self.rules.goal + 1)"),
    ("self.deal(0)", "if self.rules.fault == 6: self.rules.goal = 1 + self.rules.goal % 7\n        self.deal(0)"),
    (">= self.rules.goal:", ">= self.rules.goal and self.rules.fault != 7:"),
    ("self.roll(len(cards)) - 1", "self.roll(len(cards)) - (0 if self.rules.fault == 8 else 1)"),
]


@pytest.mark.slow
@pytest.mark.usefixtures("shared_compiles")
@pytest.mark.parametrize(
    ("fault", "problem"),
    [
        (1, "give a secret away"),
        (2, "changes the position"),
        (3, "never fills in private.strength"),
        (4, "side's own private part"),
        (5, "out of range"),
        (6, "changed in play"),
        (7, "every game times out"),
        (8, "beyond the end"),
    ],
)
def test_check_game_finds_a_planted_fault(saved, fault, problem):
    games = 1 if "times out" in problem else 10
    result = analysis.check_game(
        saved(*PLANTED_FAULTS), games=games, policy="reckless", rule={"fault": fault}
    ).to_dict()
    assert not result["legal"] and problem in " ".join(result["problems"])


@pytest.mark.slow
@pytest.mark.usefixtures("shared_compiles")
def test_check_game_finds_nothing_while_no_fault_is_switched_on(saved):
    assert analysis.check_game(saved(*PLANTED_FAULTS), games=10, policy="reckless").to_dict()["problems"] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def redeal(", "def deal_again(", "it has secrets, so it needs redeal"),
        ("metrics = [", "metric = [", "Did you mean 'metrics'?"),
        ('"challenger": 0', '"dtype": 0', "is taken"),
        ("    @analysis.policy\n    def reckless", "    def reckless", "Put @analysis.policy"),
        ("+= points", "+= points / 2", "a fraction is stored in a field of whole numbers"),
        (".fights += 1", ".fights += 0.5", "a fraction is stored"),
        ("self.offer(FIGHT)", "self.offer(1.5)", "offer needs a whole number"),
        ("if action == BACK_DOWN", "if self.side == 'red'", "a number is compared with a word"),
        ('"score": [0, 0]', '"score": "none"', "must be a number"),
        ('{"strength": 1}', "{}", "Squire needs a whole number for strength"),
        (
            "self.public.challenger = challenger",
            "self.public.chalenger = challenger",
            "line 22: there is no field 'chalenger'",
        ),
        ('self.tell("yield"', 'self.tell("yeild"', "line 38: unknown event 'yeild'. Did you mean 'yield'"),
        ("self.offer(FIGHT)", "self.win(0)", "line 33: 'self' has no 'win'"),
    ],
)
def test_a_mistake_is_named_with_its_place(saved, old, new, message):
    with pytest.raises(analysis.InputError, match=re.escape(message)) as error:
        analysis.play(saved((old, new)), games=1)
    assert "duel.py" in str(error.value) and len(str(error.value)) < 500


class Rows(analysis.Game):
    """The first side wins if the last of four two-number cards comes to the top, whole."""

    public = {"round": 0, "size": 0}
    hidden = {"deck": [[1, 10], [2, 20], [3, 30], [4, 40]]}

    def setup(self):
        self.shuffle(self.hidden.deck)
        self.public.round += self.public.size + 1
        self.win(int(self.hidden.deck[0, 0] * self.hidden.deck[0, 1] * self.public.round != 160))

    def legal_actions(self):
        self.offer(0)

    def apply(self, action):
        pass

    def redeal(self, side):
        pass


def test_rows_are_shuffled_whole_and_never_swapped_into_one():
    class Swapping(Rows):
        def apply(self, action):
            self.hidden.deck[0], self.hidden.deck[1] = self.hidden.deck[1], self.hidden.deck[0]

    assert analysis.play(Rows, games=40_000).to_dict()["sides"][0]["win_rate"] == pytest.approx(0.25, abs=0.01)
    with pytest.raises(analysis.InputError, match="swapping rows"):
        analysis.play(Swapping)
