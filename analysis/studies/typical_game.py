"""Picks a game that stands for its match, and follows it action by action."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from analysis.display.report.page import Showing, Step
from analysis.display.wording import counted, percent
from analysis.studies.figures import outcome_words
from analysis.studies.running import Machine
from analysis.studies.setup import Setup
from simcore.contract.events import Event
from simcore.contract.status import Outcome
from simcore.runtime.engine import Rows
from simcore.runtime.game_runner import GameRunner

_CANDIDATES = 1000
_FEWEST_CANDIDATES = 10
_MOST_STEPS = 3000
"""A game that goes on and on would make the page too large to mail."""


def typical_game(setup: Setup, played: int, machine: Machine) -> tuple[int, Showing]:
    """Of the first games, among those that end in the commonest way, the one of median length."""
    match, chunks = machine.match(setup), list[Rows]()
    games = min(played, max(_FEWEST_CANDIDATES, int(_CANDIDATES / setup.effort)))
    machine.play([(match, range(games))], lambda _, rows: chunks.append(rows))
    status = np.concatenate([rows["summary"]["status"] for rows in chunks])
    endings = status[["outcome", "end"]].tolist()
    (outcome, end), count = Counter(endings).most_common(1)[0]
    alike = sorted(
        (game for game in range(games) if endings[game] == (outcome, end)), key=lambda game: status["turn"][game]
    )
    index = alike[len(alike) // 2]
    (steps,) = machine.follow(
        match, range(index, index + 1), lambda runner, game: list(islice(_steps(setup, runner, game), _MOST_STEPS + 1))
    )
    words = (
        f"Game {index}. {outcome_words(setup, Outcome(outcome))} after {counted(int(status['turn'][index]), 'turn')}: "
        f"{setup.game.ends[end].words}. Of the first {counted(games, 'game')}, "
        f"{percent(count / games, 0)} end that way, and this one is of middling length among them. "
        "Nothing is hidden here, and yellow marks what a step changed."
    )
    words += f" Only its first {_MOST_STEPS:,} steps are shown." * (len(steps) > _MOST_STEPS)
    return index, Showing(words, setup.game.board, steps[:_MOST_STEPS])


def _steps(setup: Setup, runner: GameRunner, game: int) -> Iterator[Step]:
    """An action of which nothing is told, such as a pass, makes no step."""
    narrator, turn = setup.game.narrator(setup.lineups, setup.titles), 0
    for number, (happenings, state) in enumerate(runner.steps(game)):
        events = list(map(narrator.tell, happenings))
        turn += sum(event.kind == Event.TURN for event in events)
        if events or not number:
            yield Step(turn, [(event.side, event.words) for event in events], narrator.scene(state))
