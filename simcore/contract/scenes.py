"""A position as things on a table, for whatever draws it. All text is plain."""

from dataclasses import dataclass

from simcore.contract.status import NOBODY


@dataclass(frozen=True)
class Piece:
    name: str
    side: int = NOBODY
    detail: str = ""
    gauge: float | None = None
    """How full its life, deck or score is, from 0 to 1."""
    is_resting: bool = False
    """Closed, or face down."""
    key: str = ""
    """By which an `Offer` points at it."""
    about: str = ""
    """What its card says."""


@dataclass(frozen=True)
class Zone:
    title: str
    side: int
    pieces: tuple[Piece, ...]
    is_small: bool = False
    """Its pieces are many, and matter less."""


@dataclass(frozen=True)
class Board:
    """A grid, as it is drawn: from the top, and from the left."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    halves: tuple[int, ...]
    """The side that each row belongs to."""


@dataclass(frozen=True)
class Scene:
    cells: tuple[Piece | None, ...] = ()
    """Of the game's board, row by row."""
    zones: tuple[Zone, ...] = ()
    text: str = ""
    """For a game that has no other picture."""


@dataclass(frozen=True)
class Offer:
    """A legal action, for a person to pick."""

    text: str
    source: str = ""
    target: str = ""
    """These two are the keys of the pieces or the cells that it is about, if any."""


def cell_key(place: int) -> str:
    """Of a place in `Scene.cells`."""
    return f"cell-{place}"
