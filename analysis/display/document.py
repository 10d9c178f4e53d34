"""A result in words and tables, apart from where it is shown. Everything in it is plain text, never markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TypeAlias


@dataclass(frozen=True)
class Lead:
    """The finding."""

    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Note(Paragraph):
    """A detail. It goes where the tables go."""


@dataclass(frozen=True)
class Table:
    title: str
    headers: Sequence[str]
    """Empty for a table of labelled facts."""
    rows: Sequence[Sequence[str]]
    numeric: Sequence[int] = ()
    """The columns to align right."""


@dataclass(frozen=True)
class Drawing:
    """Lines that must not be wrapped."""

    text: str


Block: TypeAlias = Lead | Paragraph | Table | Drawing
Document: TypeAlias = Sequence[Block]


def leads_of(document: Document) -> list[Lead]:
    """The finding that it opens with, and the warnings that follow at once."""
    return [block for block in takewhile(lambda each: isinstance(each, Lead), document) if isinstance(block, Lead)]
