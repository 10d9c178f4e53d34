"""One list against a field: one opponent, or several in given shares."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import groupby, islice, repeat

import numpy as np

from analysis.display.wording import joined
from analysis.execution.playing import seated
from analysis.experiments.trials import MatchGames, Variant, shared_out
from analysis.files.lists.opening import ListFile, shipped_files
from analysis.specs.setup import Setup, read_lineups
from simcore.cards.editing import ListEditor
from simcore.contract.cards import Lineup
from simcore.contract.kernel import Drafts, Packed
from simcore.errors import InputError
from simcore.players.player import Player
from simcore.runtime.assembly import Series
from simcore.runtime.engine import Match

_LISTS_DRAFTED_TOGETHER = 16


@dataclass(frozen=True)
class Seat:
    opponent: Lineup
    side: int
    """Of the list that is studied."""
    share: float

    def seated(self, own: Lineup) -> tuple[Lineup, Lineup]:
        return (self.opponent, own) if self.side else (own, self.opponent)


@dataclass(frozen=True)
class Field:
    base: Setup
    """Its first player plays the list that is studied, on whichever side that sits."""
    own: Lineup
    seats: tuple[Seat, ...]

    @cached_property
    def editor(self) -> ListEditor:
        return self.base.editor()

    @property
    def name(self) -> str:
        return self.own.source.name

    @property
    def side(self) -> int:
        """The one whose colour it takes."""
        return self.seats[0].side

    def setup(self, seat: Seat | None = None, lineup: Lineup | None = None, player: Player | None = None) -> Setup:
        seat = seat or self.seats[0]
        players = [player or self.base.players[0], self.base.players[1]][:: -1 if seat.side else 1]
        return self.base.with_lineups(*seat.seated(lineup or self.own)).with_players(*players)

    def packs(self) -> list[Packed]:
        return [self.base.game.pack(seat.seated(self.own), self.base.rules) for seat in self.seats]

    def variant(
        self, lineup: Lineup | None = None, player: Player | None = None, packs: Sequence[Packed] = ()
    ) -> Variant:
        def match_games(games: range) -> Iterator[MatchGames]:
            parts = shared_out(games, [seat.share for seat in self.seats])
            for seat, part, packed in zip(self.seats, parts, packs or repeat(None), strict=False):
                if part:
                    yield MatchGames(seated(self.setup(seat, lineup, player), packed), seat.side, part)

        return match_games

    def shares(self) -> dict[str, float]:
        total, shares = sum(seat.share for seat in self.seats), dict[str, float]()
        for seat in self.seats:
            shares[seat.opponent.source.name] = shares.get(seat.opponent.source.name, 0) + seat.share / total
        return shares

    def everyone(self) -> Setup:
        return replace(self.base, lineups=(self.own, *(seat.opponent for seat in self.seats)))


def in_series(fields: Iterable[Field]) -> Iterator[Variant]:
    """The games of each one's `variant()`, with one match for all the seats of a side. It suits many lists.

    The fields share one base.
    """
    rest = iter(fields)
    while some := list(islice(rest, _LISTS_DRAFTED_TOGETHER)):
        base, start = some[0].base, 0
        drafts = base.game.drafts([seat.seated(each.own) for each in some for seat in each.seats], base.rules)
        no_games = Series(drafts, np.zeros(len(drafts.matches), np.int64))
        a_seat_a_side = {seat.side: seat for each in some for seat in each.seats}
        by_side = {side: seated(some[0].setup(seat), series=no_games) for side, seat in a_seat_a_side.items()}
        for each in some:
            own, start = drafts.matches[start : start + len(each.seats)], start + len(each.seats)
            yield partial(_series_games, each.seats, by_side, replace(drafts, matches=own))


def _series_games(
    seats: Sequence[Seat], by_side: Mapping[int, Match], drafts: Drafts, games: range
) -> Iterator[MatchGames]:
    """`by_side` has the players in their seats, and `drafts` the lists for each seat."""
    parts = shared_out(games, [seat.share for seat in seats])
    for side, some in groupby(range(len(parts)), lambda place: seats[place].side):
        places = list(some)
        first, last = places[0], places[-1]
        ends = np.array([parts[place].stop for place in places], np.int64)
        series = Series(replace(drafts, matches=drafts.matches[first : last + 1]), ends)
        yield MatchGames(replace(by_side[side], series=series), side, range(parts[first].start, parts[last].stop))


def renamed(lineup: Lineup, name: str) -> Lineup:
    return replace(lineup, source=replace(lineup.source, name=name))


def told_apart(setup: Setup, lineups: Iterable[Lineup]) -> list[Lineup]:
    """Two share a name only if they are the same list."""
    editor, names, result = setup.editor(), dict[str, list[str]](), []
    for lineup in lineups:
        name, number, lines = lineup.source.name, 1, editor.lines(lineup)
        while names.setdefault(name, lines) != lines:
            name, number = f"{lineup.source.name}-{number + 1}", number + 1
        result.append(renamed(lineup, name))
    return result


def unseated_lineups(setup: Setup, files: Sequence[ListFile]) -> list[Lineup]:
    if not setup.game.default_lists:
        raise InputError(f"{setup.game.name} is played without lists")
    return told_apart(setup, read_lineups(setup.game, files, setup.cards.table, setup.rules, repeat(None)))


def legal_shipped(setup: Setup) -> Iterator[Lineup]:
    """A rule or a card table may make some of them illegal."""
    for file in shipped_files(setup.game):
        with suppress(InputError):
            yield from unseated_lineups(setup, [file])


def can_meet(own: Lineup, opponent: Lineup) -> bool:
    return own.side is None or own.side != opponent.side


def seats_for(setup: Setup, own: Lineup, opponents: Iterable[tuple[Lineup, float]]) -> tuple[Seat, ...]:
    """Where the sides differ but a list may take either, it takes each in half its games."""
    sides = [own.side] if own.side is not None else [0, 1] if setup.game.side_names else [0]
    return tuple(Seat(opponent, side, share) for opponent, share in opponents if share for side in sides)


def read_field(
    setup: Setup, files: Sequence[ListFile], shares: Sequence[float] | None, own: Lineup | None = None
) -> Field:
    """The first list against the others. Alone, it meets every shipped list that it can. `own` stands for its file."""
    is_alone = len(files) == 1
    read = unseated_lineups(setup, files[1:] if own else files)
    own, *opponents = told_apart(setup, [*filter(None, [own]), *read, *(legal_shipped(setup) if is_alone else ())])
    if not is_alone and (clashes := [each.source.name for each in opponents if not can_meet(own, each)]):
        raise InputError(f"{own.source.name} is of the same side as {joined(clashes)}, so they cannot meet")
    opponents = [each for each in opponents if can_meet(own, each)]
    if not opponents:
        raise InputError(
            f"no shipped {setup.game.list_word} is legal with these cards and rules, so name the opponents"
        )
    if shares is not None and (len(shares) != len(opponents) or not sum(shares)):
        names = ", ".join(each.source.name for each in opponents)
        raise InputError(f"--shares: give one number for each opponent, not all 0, in this order: {names}")
    return Field(setup, own, seats_for(setup, own, zip(opponents, shares or repeat(1.0), strict=False)))
