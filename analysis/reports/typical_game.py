"""Picks a game that stands for its match, and follows it action by action."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from analysis.display.wording import counted, percent
from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, follow, play_matches
from analysis.findings.figures import outcome_words
from analysis.reports.page import Replay, Step
from analysis.specs.setup import Setup
from simcore.contract.events import Event
from simcore.contract.status import Outcome
from simcore.runtime.engine import Rows
from simcore.runtime.game_runner import GameRunner

_CANDIDATES = 1000
_FEWEST_CANDIDATES = 10
_MOST_STEPS = 3000
"""A game that goes on and on would make the page too large to mail."""


def typical_game(setup: Setup, played: int, context: RunContext) -> tuple[int, Replay]:
    """Of the first games, among those that end in the commonest way, the one of median length."""
    match, chunks = compiled_match(setup, context), list[Rows]()
    games = min(played, max(_FEWEST_CANDIDATES, int(_CANDIDATES / setup.effort)))
    play_matches([(match, range(games))], lambda _, rows: chunks.append(rows), context)
    status = np.concatenate([rows["summary"]["status"] for rows in chunks])
    endings = status[["outcome", "end"]].tolist()
    (outcome, end), count = Counter(endings).most_common(1)[0]
    alike = sorted(
        (game for game in range(games) if endings[game] == (outcome, end)), key=lambda game: status["turn"][game]
    )
    index = alike[len(alike) // 2]
    (steps,) = follow(
        match, [index], lambda runner, game: list(islice(_steps(setup, runner, game), _MOST_STEPS + 1)), context
    )
    words = (
        f"Game {index}. {outcome_words(setup, Outcome(outcome))} after {counted(int(status['turn'][index]), 'turn')}: "
        f"{setup.game.ends[end].words}. Of the first {counted(games, 'game')}, "
        f"{percent(count / games, 0)} end that way, and this one is of middling length among them. "
        "Nothing is hidden here, and yellow marks what a step changed."
    )
    if len(steps) > _MOST_STEPS:
        words += f" Only its first {_MOST_STEPS:,} steps are shown."
    return index, Replay(words, setup.game.board, steps[:_MOST_STEPS])


def _steps(setup: Setup, runner: GameRunner, game: int) -> Iterator[Step]:
    """An action of which nothing is told, such as a pass, makes no step. One that ends a turn makes two."""
    narrator, turn = setup.game.narrator(setup.lineups, setup.titles), 0
    for number, (happenings, state) in enumerate(runner.steps(game)):
        events = list(map(narrator.tell, happenings))
        begins = next((place for place, event in enumerate(events) if event.kind == Event.TURN), 0)
        if begins:
            yield Step(turn, _told(events[:begins]), narrator.scene(runner.turn_end()))
        turn += sum(event.kind == Event.TURN for event in events)
        if events or not number:
            yield Step(turn, _told(events[begins:]), narrator.scene(state))


def _told(events: Sequence[Event]) -> list[tuple[int, str]]:
    return [(event.side, event.words) for event in events]
