"""Helpers that tests of both packages share."""

import os
import re
import subprocess
import sys
from pathlib import Path

from analysis.execution.playing import seated
from analysis.files.cards.tables import shipped_cards
from analysis.files.changes import read_rules
from analysis.files.policies import read_player
from analysis.specs.options import MatchOptions
from analysis.specs.setup import prepare

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-P", "-m", "analysis.cli"]


def setup_of(game, lists=None, **options):
    return prepare(MatchOptions.read(game=game, lists=lists, **options))


def match_of(game, lists=None, seed=1, policy=None, rule=None, cards=None, changes=None):
    return seated(setup_of(game, lists, seed=seed, policy=policy, rule=rule, cards=cards, set=changes))


def run(command, cwd=None, **environment):
    environment = {**os.environ, "PYTHONUTF8": "1", **{name: str(value) for name, value in environment.items()}}
    return subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, encoding="utf-8")


def evenmatch(*arguments, cwd=None, **environment):
    return run([*COMMAND, *arguments], cwd, **environment)


def policy_of(game, name="default", side=0):
    return read_player(game, name).policy(game, read_rules(game, ()), shipped_cards(game), side)


def python_blocks(page):
    return re.findall(r"```python\n(.+?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
