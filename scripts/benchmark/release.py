"""The time to an answer, against the first release on the same machine and with the same libraries."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any
from zipfile import ZipFile

from benchmark.figure import Figure

_RELEASE = "d0eac21"
_CHECKOUT = Path(__file__).parents[2]
_CARD_GAMES = ("bakugan", "bionicle")
_COMMANDS = (
    ("play pig --games 1", 1.5, 7),
    ("verdict bionicle --policy default", 3, 2),
    ("compositions bakugan --by flips --samples 200 --games 4000", 4, 1),
    ("robustness bionicle --policy default", 3, 1),
)
"""Each with its target, and how often it is timed."""
_OPTIMIZE = "optimize bakugan pyrus-rush aquos-flow --policy default --budget 500000 --games 5000"
_OPTIMIZE_SEEDS = range(101, 107)
_AS_GOOD = 0.97
"""Two searches that are equally good differ by less than this, nineteen times in twenty."""


@dataclass(frozen=True)
class _Tree:
    folder: Path
    cache: Path

    def python(self, *arguments: object) -> tuple[float, Any]:
        """The seconds that it takes, and the JSON that it prints."""
        environment = os.environ | {"PYTHONPATH": str(self.folder), "EVENMATCH_CACHE": str(self.cache)}
        command, started = [sys.executable, "-P", *map(str, arguments)], time.perf_counter()
        printed = subprocess.check_output(command, env=environment, stderr=subprocess.DEVNULL)
        return time.perf_counter() - started, json.loads(printed)

    def command(self, line: str) -> tuple[float, Any]:
        return self.python("-m", "analysis.cli", *line.split(), "--json")


def _speed_up(name: str, then: float, now: float, target: float, unit: str = "s") -> Figure:
    return Figure(f"{name}, to the release", then / now, "x", target, True, f"{now:,.2f} against {then:,.2f} {unit}")


def _in_turns(trees: Sequence[_Tree], lines: Sequence[str]) -> list[list[tuple[float, Any]]]:
    """By tree."""
    return [list(each) for each in zip(*([tree.command(line) for tree in trees] for line in lines), strict=True)]


def _commands(trees: Sequence[_Tree]) -> Iterator[Figure]:
    for line, target, rounds in _COMMANDS:
        runs = _in_turns(trees, [line] * rounds)
        seconds_then, seconds_now = (min(seconds for seconds, _ in each) for each in runs)
        yield _speed_up(f"`{line}`", seconds_then, seconds_now, target)
        if line.startswith("robustness"):
            before, after = (100 * (each[0][1]["holds_high"] - each[0][1]["holds_low"]) for each in runs)
            detail = f"{after:.1f} against {before:.1f} points"
            yield Figure("The width of its main interval, to the release's", after / before, "x", 1, False, detail)


def _optimizing(trees: Sequence[_Tree]) -> Iterator[Figure]:
    """The deck that it finds is partly luck, so several seeds are taken together."""
    runs = _in_turns(trees, [f"{_OPTIMIZE} --seed {seed}" for seed in _OPTIMIZE_SEEDS])
    then, now = (mean(seconds for seconds, _ in each) for each in runs)
    yield _speed_up(f"`{_OPTIMIZE}`", then, now, 1.5)
    then, now = (mean(answer["after"]["win_rate"] for _, answer in each) for each in runs)
    detail = f"{now:.1%} against {then:.1%}"
    yield Figure("The win rate of its decks, to the release's", now / then, "x", _AS_GOOD, True, detail)


def _random_matches(trees: Sequence[_Tree]) -> Iterator[Figure]:
    """Ours take a fraction of a second, which one slow spell of the machine can cover, so each is timed thrice."""
    script = Path(__file__).with_name("random_matches.py")
    for game in _CARD_GAMES:
        rounds = [[tree.python(script, game)[1] for tree in trees] for _ in range(3)]
        then, now = (1000 * min(seconds) for seconds in zip(*rounds, strict=True))
        yield _speed_up(f"One more random match of {game}", then, now, 15, "ms")


def _searches(trees: Sequence[_Tree]) -> Iterator[Figure]:
    for game in _CARD_GAMES:
        runs = _in_turns(trees, [f"play {game} --policy search:100 --games 8 --threads 1"] * 3)
        if len({(answer["decisions"], answer["sides"][0]["wins"]) for each in runs for _, answer in each}) > 1:
            raise RuntimeError(f"search:100 no longer plays the release's games of {game}")
        then, now = (min(answer["play_seconds"] for _, answer in each) for each in runs)
        yield _speed_up(f"`search:100` in {game}", then, now, 1.5)


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["git", "archive", "--output", folder / "tree.zip", _RELEASE], cwd=_CHECKOUT, check=True)
        with ZipFile(folder / "tree.zip") as archive:
            archive.extractall(folder / "release")
        trees = _Tree(folder / "release", folder / "then"), _Tree(_CHECKOUT, folder / "now")
        for tree in trees:
            tree.command("play pig --games 1")
        then, now = (tree.command("play bakugan --games 1")[0] for tree in trees)
        yield _speed_up("Bakugan, first run from a cold cache", then, now, 1.5)
        for tree in trees:
            for game in _CARD_GAMES:
                tree.command(f"play {game} --policy search:2 --games 1")
            tree.command("compositions bakugan --samples 2 --games 2")
        # `optimize` uses the expert and picks decks in a kernel, and the release has neither.
        trees[-1].command("ratings bakugan --budget 200")
        yield from _random_matches(trees)
        yield from _searches(trees)
        yield from _commands(trees)
        yield from _optimizing(trees)
