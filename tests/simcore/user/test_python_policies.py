"""Policies that users write in Python."""

import re
import shlex

import numpy as np
import pytest

import analysis
from simcore.compiler.cache import on_first_compile
from simcore.registry import GAMES
from simcore.runtime.game_runner import GameRunner
from tests.release.surface import command
from tests.support import match_of, python_blocks

HOLD_AT = 20


def is_enough(view):
    return view.turn_total >= min(HOLD_AT, view.target - view.score)


@analysis.policy
def holding(view, actions):
    return actions.hold if is_enough(view) else actions.roll


@analysis.policy
def deferring(view, actions):
    return actions.default


def rows(game, policy, games=300):
    return GameRunner(match_of(game, policy=policy)).play(range(games))


@pytest.fixture
def saved(tmp_path):
    def save(body, above=""):
        source = f"import analysis\n{above}\n@analysis.policy\ndef mine(view, actions):\n    {body}\n"
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return f"{tmp_path / 'mine.py'}:mine"

    return save


def test_a_copy_of_a_built_in_plays_its_games_and_follows_a_changed_constant(monkeypatch):
    assert np.array_equal(rows("pig", holding), rows("pig", "hold:20"))
    monkeypatch.setitem(globals(), "HOLD_AT", 9)
    assert np.array_equal(rows("pig", holding), rows("pig", "hold:9"))


@pytest.mark.parametrize("game", GAMES)
def test_handing_every_decision_on_is_the_default_and_compiles_none_of_the_game(game):
    expected = rows(game, "default")
    with on_first_compile(lambda: pytest.fail("it compiled")):
        assert np.array_equal(rows(game, deferring), expected)


def test_an_edit_to_the_file_or_to_its_neighbour_takes_effect_at_once(saved, tmp_path):
    body = "return actions.hold if enough(view) else actions.roll"
    for total in (11, 12):
        helper = f"def enough(view):\n    return view.turn_total >= min({total}, 100 - view.score)"
        assert np.array_equal(rows("pig", saved(body, helper)), rows("pig", f"hold:{total}"))
        (tmp_path / "beside.py").write_text(helper, encoding="utf-8")
        assert np.array_equal(rows("pig", saved(body, "from beside import enough")), rows("pig", f"hold:{total}"))


def test_it_can_guide_a_search(saved):
    policy = saved("return actions.hold if view.turn_total >= min(15, 100 - view.score) else actions.roll")
    assert np.array_equal(rows("pig", f"search:30:{policy}", 20), rows("pig", "search:30:hold:15", 20))


def test_its_memory_lasts_one_game():
    @analysis.policy
    def three_rolls(view, actions):
        view.memory[0] += 1
        return actions.roll if view.memory[0] <= 3 else actions.hold

    events = analysis.events("pig", games=5, policy=three_rolls, rule="turn_limit=20").frame
    assert set(events.query("kind in ('roll', 'bust')").groupby(["game", "side"]).size()) == {3}


@pytest.mark.parametrize(
    ("body", "above", "message"),
    [
        (
            "return actions.hold if view.turn_totl else actions.roll",
            "",
            "line 5: 'view' has no 'turn_totl'. Did you mean 'turn_total'?",
        ),
        ("return actions[limit]", "", "line 5: name 'limit' is not defined"),
        ("return actions[view.score + 'a']", "", "line 5: compiled code cannot do add(int, str)"),
        ("return actions[bad(view)]", "def bad(view): return view.hidden", "line 2: 'view' has no 'hidden'"),
        ("return actions[TABLE[1]]", "TABLE = {1: {0}}", "line 5: 'TABLE' cannot be compiled"),
        ("return actions.default()", "", "line 5: action is not a function"),
        ("return actions[actions.default == 0]", "", "line 5: an action cannot be compared with a number"),
        ("view.score = 99; return actions.roll", "", "line 5: 'score' of view cannot be set"),
        ("if view.score: return actions.roll", "", "line 3: mine: it can end without returning an action"),
        ("return 0", "", "line 3: mine: what it returns is not an action"),
        ("return actions[random.randrange(2)]", "import random", "Use view.random"),
        ("return actions[np.random.randint(2)]", "import numpy as np", "Use view.random"),
        ("return actions.roll(", "", "line 5: '(' was never closed"),
        ("return actions.roll", "1 / 0", "line 2: ZeroDivisionError"),
        ("import math; return actions.roll", "", "line 5"),
    ],
)
def test_one_that_does_not_compile_gets_its_line_and_a_short_cause(saved, body, above, message):
    with pytest.raises(analysis.InputError, match=re.escape(message)) as error:
        analysis.play("pig", policy=saved(body, above))
    assert "mine.py" in str(error.value) and len(str(error.value)) < 400 and "\n" not in str(error.value)


def test_a_name_that_is_not_a_policy_is_explained(saved):
    path = saved("return actions.roll", "def plain(view, actions): pass").removesuffix(":mine")
    for name, message in (("mien", "Did you mean 'mine'"), ("plain", "Put @analysis.policy")):
        with pytest.raises(analysis.InputError, match=message):
            analysis.play("pig", policy=f"{path}:{name}")


@pytest.mark.parametrize(
    ("body", "cause"),
    [("actions[1 // (view.score - 44)]", "ZeroDivisionError"), ("actions[int(view.memory[view.score])]", "IndexError")],
)
def test_python_s_own_checks_still_hold(saved, body, cause):
    with pytest.raises(analysis.KernelError, match=rf"game \d+ .* {cause}"):
        analysis.play("pig", policy=saved(f"{body}; return actions.default"))


def test_an_illegal_action_stops_the_run_with_the_command_that_replays_it(saved, tmp_path, monkeypatch):
    saved("return actions[2] if view.score == 66 else actions.default")
    monkeypatch.chdir(tmp_path)
    done = command("play", "pig", "--policy", "random", "--policy", "mine.py:mine", "--rule", "target=90", "--seed", 4)
    found = re.search(
        r"game (\d+) of seed 4 cannot go on: mine.py, line 5: .* not among the legal ones .+ "
        r"To watch it: evenmatch (.+)",
        done.stderr,
    )
    assert done.returncode == 2 and found, done.stderr
    replay = command(*shlex.split(found[2]))
    assert replay.returncode == 2 and f"game {found[1]} of seed 4" in replay.stderr and "Second: 66" in replay.stdout


@pytest.mark.parametrize(("block", "game"), [(0, "bakugan"), (1, "bionicle")])
def test_the_manual_s_policies_play(block, game, tmp_path):
    (tmp_path / "mine.py").write_text(python_blocks("players.md")[block], encoding="utf-8")
    assert not np.array_equal(rows(game, tmp_path / "mine.py"), rows(game, "default"))
