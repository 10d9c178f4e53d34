"""Plays a sample of games, searches and redeals, so that two builds can be compared on it."""

import re
from dataclasses import dataclass, replace
from functools import cache

from simcore.contract.kernel import Packed
from simcore.registry import find_game
from simcore.runtime.game_runner import GameRunner
from tests.support import match_of

SEARCH = "search:12"


@dataclass(frozen=True)
class Case:
    """Some games of one match, in a form that another process can take."""

    packed: Packed
    policies: tuple[str, str]
    seed: int
    games: int

    @classmethod
    def of(cls, match, games):
        return cls(match.packed, tuple(policy.name for policy in match.policies), match.seed, games)


@cache
def usual_match(game, *policies):
    return match_of(game, policy=list(policies))


def play(game, cases):
    """For each case, the summary and the metrics of each of its games."""
    matches = (replace(usual_match(game, *case.policies), packed=case.packed, seed=case.seed) for case in cases)
    return [GameRunner(match).play(range(case.games)) for match, case in zip(matches, cases, strict=True)]


def redeal(game):
    """Each side's redeal of the positions of a few games, as bytes."""
    match, kernel, states = usual_match(game, "random"), find_game(game).kernel(), []
    for number in range(3):
        for luck, (_, state) in enumerate(list(GameRunner(match).steps(number))[:-1][:150]):
            for side in range(2):
                dealt = kernel.state.new()
                kernel.redeal(state.public, state.private[side], side, match.packed.tables, luck, dealt)
                states.append(dealt.tobytes())
    return states


def count_noalias(game):
    """How many of the contract's records are marked `noalias`, as arguments in the code that plays."""
    modules = (
        str(compiled.library._get_module_for_linking())
        for entry_point in usual_match(game, "default", "default").entry_points()[:2]
        for compiled in entry_point.overloads.values()
    )
    return sum(len(re.findall(r"noalias[^,%]*%arg\.(?:state|public|tables|actions)\b", text)) for text in modules)
