"""A match before it is assembled: compiled cards, and squads that name them by their places."""

from typing import Annotated

from simcore.contract.kernel import CompiledCard
from simcore.contract.records import Array, Flag, Int32, Int64, Record
from simcore.games.bionicle.records.tables import LARGEST_SQUAD, MOST_RESERVES, SOURCES, Options, PrintedCard


class LibraryCard(CompiledCard):
    """Its parts are its clauses, and a plain use comes first."""

    printed: PrintedCard
    effect: Int64
    """A digest of its text. Cards with the same effect share their clauses."""
    has_plain_use: Flag
    has_specials: Flag
    is_key_unit: Flag
    is_queens: Flag
    timings: Int64
    untils: Int64
    stats_against: Int64
    """These three are as in `Tables`."""


class SquadDraft(Record):
    cards: Annotated[Array[Int32], SOURCES, LARGEST_SQUAD]
    """NOBODY where there is no warrior, or no mask."""
    cells: Annotated[Array[Int32], LARGEST_SQUAD]
    """NOWHERE if the policy chooses."""
    reserves: Annotated[Array[Int32], MOST_RESERVES]
    copies: Annotated[Array[Int32], MOST_RESERVES]
    """Of each reserve."""


class Draft(Record):
    options: Options
    lists: Annotated[Array[SquadDraft], 2]
