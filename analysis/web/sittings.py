"""The games that the designer plays by hand. Each is kept as its set-up and its choices, so a restart loses none."""

import json
import secrets
import threading
from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Any

from analysis.display.wording import change_words
from analysis.execution.context import RunContext
from analysis.files.playtest_logs import DRAW, LIST_COLUMNS
from analysis.live.coach import Coach
from analysis.live.game import LiveGame
from analysis.live.seating import start_game
from analysis.specs.options import MatchOptions
from analysis.stats.tally import WINS
from analysis.web.log_file import LogFile
from analysis.web.workspace import ConflictError, Workspace
from simcore.errors import InputError

FOLDER = "games"
_RECORD = "game.json"
_FORMAT = 1
_SEED_BITS = 62
_EVENTS_SHOWN = 300


class Sitting:
    """One game. Its seed would give the hidden cards away, so the record never goes to the browser."""

    def __init__(self, workspace: Workspace, number: int, record: dict[str, Any], context: RunContext) -> None:
        self._workspace, self._number, self._record, self.lock = workspace, number, record, threading.Lock()
        options = MatchOptions.read(game=workspace.game, **record["options"])
        self._game: LiveGame = start_game(options, record["side"], context)
        self._coach = Coach(self._game, context)
        for choice in record["choices"]:
            self._game.play(choice)

    @classmethod
    def begin(cls, workspace: Workspace, side: int, opponent: str, context: RunContext) -> "Sitting":
        """With copies of the cards and the lists, which may be edited while it goes on."""
        with workspace.changing():
            match, number = workspace.match_options(), workspace.next_number(FOLDER)

            def copied(name: str) -> str:
                if (content := workspace.content(name)) is None:
                    return name
                workspace.write_record(copy := f"{FOLDER}/{number}/{Path(name).name}", content)
                return copy

            options: dict[str, Any] = {name: list(map(copied, match[name])) for name in ("cards", "lists")}
        options |= {"rule": match["rule"], "policy": [opponent], "seed": secrets.randbits(_SEED_BITS)}
        record = {"format": _FORMAT, "options": options, "side": side, "choices": [], "lists": match["lists"]}
        sitting = cls(
            workspace, number, record | {"rules_version": workspace.game.rules_version, "is_logged": False}, context
        )
        sitting.save()
        return sitting

    @classmethod
    def latest(cls, workspace: Workspace, context: RunContext) -> "Sitting | None":
        for number in reversed(workspace.numbered(FOLDER)):
            if content := workspace.content(f"{FOLDER}/{number}/{_RECORD}"):
                record = json.loads(content)
                return (
                    cls(workspace, number, record, context)
                    if record["rules_version"] == workspace.game.rules_version
                    else None
                )
        return None

    def save(self) -> None:
        with self._workspace.changing():
            record = self._record | {"choices": self._game.choices}
            self._workspace.write_record(f"{FOLDER}/{self._number}/{_RECORD}", json.dumps(record).encode())

    def to_dict(self) -> dict[str, Any]:
        game = self._game
        views = [*(each.view for each in game.decisions[: len(game.choices)]), game.view]
        earlier = [{"side": event.side, "words": event.words} for view in views[:-1] for event in view.events]
        return {
            "number": self._number,
            "step": len(game.choices),
            "side": game.side,
            "sides": game.setup.titles,
            "opponent": game.setup.policies[0],
            "view": game.view.to_dict(),
            "earlier": earlier[-_EVENTS_SHOWN:],
            "actions": list(map(asdict, game.actions)),
            "over": game.over,
            "has_won": game.outcome == WINS[game.side],
            "is_logged": self._record["is_logged"],
        }

    def play(self, number: int, step: int, index: int) -> None:
        if (number, step) != (self._number, len(self._game.choices)):
            raise ConflictError("the game has moved on in another tab, so that move was not made")
        self._game.play(index)
        self.save()

    def hint(self) -> dict[str, Any]:
        if self._game.over:
            raise InputError("the game is over")
        decision = self._game.decisions[-1]
        return {"index": self._coach.hint(decision), "chance": self._coach.chance(decision), "coach": self._coach.name}

    def review(self, context: RunContext) -> dict[str, Any]:
        game, coach = self._game, Coach(self._game, context)
        if not game.over:
            raise InputError("the game is not over yet")
        context.progress.announce("Going through your moves. This takes about ten seconds.")
        steps = [
            {"view": each.view.to_dict(), "choice": asdict(each.offers[choice]), "chance": coach.chance(each)}
            for each, choice in zip(game.decisions, game.choices, strict=True)
        ]
        mistakes = [
            {
                "step": each.decision,
                "better": asdict(game.decisions[each.decision].offers[each.better]),
                "loss": change_words(each.loss, signed=False),
                "is_clear": each.loss.is_clear,
            }
            for each in coach.mistakes()
        ]
        return {"steps": steps, "mistakes": mistakes, "coach": coach.name}

    def log(self) -> None:
        """Adds its result to the playtests."""
        game, setup = self._game, self._game.setup
        if not game.over or self._record["is_logged"]:
            raise ConflictError("only a finished game can join the log, and only once")
        seats = setup.game.side_names or LIST_COLUMNS
        row = {
            **dict(zip(LIST_COLUMNS, self._record["lists"] or setup.game.default_lists, strict=False)),
            "winner": seats[WINS.index(game.outcome)] if game.outcome in WINS else DRAW,
            "first": "" if game.first is None else seats[game.first],
            "turns": str(game.view.turn or ""),
            "date": date.today().isoformat(),
            "notes": f"Played in the app as {setup.titles[game.side]}, against the {setup.policies[0]} bot",
        }
        with self._workspace.changing():
            LogFile(self._workspace).add(row)
        self._record["is_logged"] = True
        self.save()
