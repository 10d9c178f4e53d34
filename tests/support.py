"""Helpers that tests of both packages share."""

import os
import re
import subprocess
import sys
from pathlib import Path

from analysis.files.card_tables import shipped_cards
from analysis.files.changes import read_rules
from analysis.files.policies import read_player
from analysis.studies.running import Machine
from analysis.studies.setup import prepare

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-P", "-m", "analysis.cli"]


def match_of(game, lists=None, seed=1, policy=None, rule=None, cards=None, changes=None):
    return Machine(1, progress=False).match(prepare(game, lists, seed, policy, rule, cards, changes))


def run(command, cwd=None, **environment):
    environment = {**os.environ, "PYTHONUTF8": "1", **{name: str(value) for name, value in environment.items()}}
    return subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, encoding="utf-8")


def evenmatch(*arguments, cwd=None, **environment):
    return run([*COMMAND, *arguments], cwd, **environment)


def policy_of(game, name="default", side=0):
    return read_player(game, name).policy(game, read_rules(game, ()), shipped_cards(game), side)


def python_blocks(page):
    return re.findall(r"```python\n(.+?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
