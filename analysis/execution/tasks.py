"""Matches as they travel to a worker, with the user's code and cards, and their playing there."""

import pickle
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

import cloudpickle
import numpy as np

from analysis.execution.identity import Identities
from simcore.compiler.user_code.source import keep_sources
from simcore.contract.game import Game
from simcore.contract.kernel import Packed
from simcore.contract.records import bytes_of
from simcore.contract.rules import Rules
from simcore.players.player import Naming, Player, cards_named, naming_of
from simcore.players.seating import Seating, seating_of
from simcore.registry import find_game, source_of
from simcore.runtime.assembly import Series
from simcore.runtime.engine import Match, only_summaries
from simcore.runtime.game_runner import GameRunner, StuckGame

_KEPT_COMPILED = 32
_compiling = threading.Lock()
_registering = threading.Lock()
"""cloudpickle has one registry for the whole process."""


@dataclass(frozen=True)
class Code:
    """A user's policy or game. Two with the same digest are the same, so a worker compiles it once."""

    digest: str
    pickled: bytes = field(compare=False)


@dataclass(frozen=True)
class SerializedMatch:
    game: str | Code
    players: Sequence[tuple[Player, Code | None]]
    rules: Rules
    naming: Naming
    tables: bytes
    opening: bytes
    seed: int
    series: Series | None


@dataclass(frozen=True)
class Played:
    rows: bytes
    seconds: float
    stuck: tuple[int, str] | None = None
    """The game that could not go on, and why."""


class MatchSerializer:
    """For one run, during which no user's code changes."""

    def __init__(self) -> None:
        self._identities = Identities()
        self._code = cache(self._code_of)

    def serialized(self, match: Match) -> SerializedMatch:
        seating, source = seating_of(match), source_of(seating_of(match).game)
        names_cards = any(player.names_cards for player in seating.players)
        return SerializedMatch(
            source if isinstance(source, str) else self._code(source),
            [
                (replace(each, own=None, file=None, compiled={}), self._code(each.own) if each.own else None)
                for each in seating.players
            ],
            dict(seating.rules),
            naming_of(seating.game, seating.cards) if names_cards else (),
            bytes_of(match.packed.tables).tobytes(),
            bytes_of(match.packed.opening).tobytes(),
            match.seed,
            match.series,
        )

    def _code_of(self, declared: Any) -> Code:
        code_digest = self._identities.code_digest(declared)
        keep_sources(declared)
        # A worker need not be able to import the user's modules.
        with _registering, ExitStack() as registered:
            for name in (code_digest.modules & sys.modules.keys()) - cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(sys.modules[name])
                registered.callback(cloudpickle.unregister_pickle_by_value, sys.modules[name])
            return Code(code_digest.digest, cloudpickle.dumps(declared))


def play_task(pickled: bytes) -> list[Played]:
    """On a worker."""
    work, with_metrics = pickle.loads(pickled)
    results = []
    for serialized, games in work:
        with _compiling:
            runner = GameRunner(_match(serialized))
        started = time.perf_counter()
        try:
            rows = runner.play(games)
        except StuckGame as error:
            results.append(Played(b"", 0, (error.game, error.cause)))
        else:
            rows = rows if with_metrics else only_summaries(rows)
            results.append(Played(rows.view(np.uint8).tobytes(), time.perf_counter() - started))
    return results


def _match(serialized: SerializedMatch) -> Match:
    game = _game(serialized.game)
    first, second = (replace(player, **_own_policy(code)) if code else player for player, code in serialized.players)
    tables, opening = game.kernel().tables.new(), game.kernel().state.new()
    bytes_of(tables)[:], bytes_of(opening)[:] = (
        np.frombuffer(each, np.uint8) for each in (serialized.tables, serialized.opening)
    )
    return Seating(game, (first, second), serialized.rules, _cards(game, serialized.naming)).match(
        Packed(tables, opening), serialized.seed, series=serialized.series
    )


_cards = lru_cache(_KEPT_COMPILED)(cards_named)


@lru_cache(_KEPT_COMPILED)
def _game(source: str | Code) -> Game:
    return find_game(source if isinstance(source, str) else pickle.loads(source.pickled))


@lru_cache(_KEPT_COMPILED)
def _own_policy(code: Code) -> dict[str, Any]:
    return {"own": pickle.loads(code.pickled), "compiled": {}}
