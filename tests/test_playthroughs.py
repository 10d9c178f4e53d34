"""Recorded games. They prove no rule: they show, as a diff to read, any change in what a seed plays.

To record them anew: EVENMATCH_RECORD=1 python3 scripts/test.py tests/test_playthroughs.py
A change in the rules also raises the game's `rules_version`.
"""

import os
from pathlib import Path

import pytest

import analysis
from simcore.registry import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_still_plays_the_recorded_game(game):
    path = Path(__file__).parent / "playthroughs" / f"{game}.txt"
    replay = analysis.replay(game, index=1).to_dict()
    lines = [f"rules version {replay['rules_version']}", *(event["text"] for event in replay["events"])]
    if os.environ.get("EVENMATCH_RECORD"):
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == path.read_text(encoding="utf-8").splitlines()
