"""Every study has the same shape, and all its faces follow from its folder."""

import ast
import inspect
import json
import pickle
import re
import shutil
import sys

import pytest

import analysis
from analysis.execution.context import RunContext
from analysis.studies.registry import STUDIES
from analysis.studies.running import compile_plan
from tests.support import ROOT, run

NEEDED = {"compare": {"variant": "Tahu.life=9"}, "sweep": {"vary": "Tahu.life=8,9"}, "energy": {"game": "bakugan"}}
NEEDED |= {"compositions": {"samples": 2}, "changes": {"set": "Tahu.life=9"}}
NEEDED |= {"playtests": {"log": ROOT / "docs/playtests.csv"}}
TRY_THE_NEW_STUDY = """
import json, analysis
from tests.release.surface import command
print(json.dumps({
    "help": command("--help").stdout,
    "own help": command("length", "--help").stdout,
    "command": json.loads(command("length", "pig", "--games", 7, "--rule", "turn_limit=3", "--json").stdout),
    "refusal": command("length", "pig", "--games", 0).stderr,
    "function": analysis.length("pig", games=7, rule="turn_limit=3").to_dict(),
    "batch": analysis.run("batch.toml", out="results", progress=False)["short"].to_dict(),
}))
"""


@pytest.mark.parametrize("name", STUDIES, ids=lambda name: "energy-bakugan" if name == "energy" else name)
def test_a_plan_checks_its_study_and_plays_nothing(name, monkeypatch, tmp_path):
    monkeypatch.setattr("simcore.runtime.game_runner.GameRunner.__init__", lambda *_: pytest.fail("it played"))
    monkeypatch.chdir(tmp_path)
    study, context = STUDIES[name], RunContext()
    plan = study.plan(study.options.read(**{"game": "bionicle", "out": "out.json", **NEEDED.get(name, {})}), context)
    compile_plan(plan, context)
    assert bool(plan.workload) == ("seed" in study.options.model_fields) and not any(tmp_path.iterdir())


def test_every_fault_of_the_options_is_named_at_once():
    with pytest.raises(analysis.InputError) as caught:
        analysis.verdict("pig", games="many", tolerance=5, threads=0)
    assert sorted(problem.split(":")[0] for problem in caught.value.problems) == ["--games", "--threads", "--tolerance"]


def test_a_function_behaves_as_one_that_was_written_out():
    with pytest.raises(TypeError, match=r"play\(\) got an unexpected keyword argument 'gmaes'"):
        analysis.play("pig", gmaes=5)
    with pytest.raises(TypeError, match="too many positional arguments"):
        analysis.play("pig", None, 5)
    assert pickle.loads(pickle.dumps(analysis.play)) is analysis.play
    assert "by_card: Also count how often" in analysis.play.__doc__


def test_the_types_for_editors_name_the_keywords_that_the_functions_take():
    stub = {
        node.name: node
        for node in ast.parse((ROOT / "analysis/__init__.pyi").read_text()).body
        if hasattr(node, "name")
    }

    def keys_of(name):
        own = {line.target.id for line in stub[name].body}
        return own.union(*(keys_of(base.id) for base in stub[name].bases if base.id in stub))

    functions = {name: node.args for name, node in stub.items() if isinstance(node, ast.FunctionDef)}
    assert "verdict" in functions
    for name, typed in functions.items():
        keywords = {each.arg for each in (*typed.args, *typed.kwonlyargs)}
        keywords |= keys_of(typed.kwarg.annotation.slice.id) if typed.kwarg else set()
        assert keywords == set(inspect.signature(getattr(analysis, name)).parameters), name


@pytest.mark.slow
def test_a_new_study_is_one_folder_and_one_line_of_the_registry(tmp_path):
    """The study is the one that CONTRIBUTING.md shows."""
    shutil.copytree(ROOT / "analysis", tmp_path / "analysis")
    (folder := tmp_path / "analysis/studies/games/length").mkdir()
    guide = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    for name, code in re.findall(r"```python\n# (\w+\.py)\n(.+?)```", guide, re.DOTALL):
        (folder / name).write_text(code, encoding="utf-8")
    registry = tmp_path / "analysis/studies/registry.py"
    registry.write_text(
        registry.read_text().replace('    "games.events",\n', '    "games.events",\n    "games.length",\n')
    )
    study = "[[study]]\nname = 'short'\ncommand = 'length'\ngame = 'pig'\ngames = 7\nrule.turn_limit = 3"
    (tmp_path / "batch.toml").write_text(study)

    done = run([sys.executable, "-c", TRY_THE_NEW_STUDY], tmp_path, PYTHONPATH=ROOT)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert re.search(r"What happens in a game\?\n(  .*\n)*  length +How long does a game last\?", seen["help"])
    assert "--games N" in seen["own help"] and "--games: '0' is too small" in seen["refusal"]
    # Nobody reaches 100 in two turns of holding at 20.
    assert seen["command"]["rows"] == [{"turns": 3, "games": 7}]
    assert seen["function"] == seen["batch"] == seen["command"]
