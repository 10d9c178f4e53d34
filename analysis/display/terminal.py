"""Shows a document in a terminal, or as plain text."""

import io

import rich.box
import rich.table
from rich.console import Console
from rich.text import Text

from analysis.display.document import Document, Drawing, Lead, Table
from analysis.display.wording import printable

_PLAIN_WIDTH = 110


def literal(text: str, style: str = "") -> Text:
    """Text that neither rich nor the terminal will take for instructions."""
    return Text(printable(text), style=style)


def show(document: Document) -> None:
    console = Console(highlight=False)
    if console.is_terminal:
        _print(console, document)
    else:
        can_draw_lines = "─".encode(console.encoding, "ignore")
        print(as_text(document) if can_draw_lines else as_text(document).replace("─", "-"))


def as_text(document: Document) -> str:
    buffer = io.StringIO()
    _print(
        Console(file=buffer, width=_PLAIN_WIDTH, color_system=None, force_jupyter=False, force_terminal=False), document
    )
    return "\n".join(line.rstrip() for line in buffer.getvalue().splitlines())


def _print(console: Console, document: Document) -> None:
    for index, block in enumerate(document):
        if index:
            console.print()
        if isinstance(block, Table):
            if block.title:
                console.print(literal(block.title, "bold"))
            console.print(_table(block))
        else:
            # Outside a terminal a sentence stays on one line, for whatever reads it next.
            unwrapped = isinstance(block, Drawing) or not console.is_terminal
            console.print(literal(block.text, "bold" if isinstance(block, Lead) else ""), soft_wrap=unwrapped)


def _table(block: Table) -> rich.table.Table:
    box = rich.box.SIMPLE_HEAD if block.headers else None
    table = rich.table.Table(box=box, show_header=bool(block.headers), show_edge=False, pad_edge=False, safe_box=True)
    for index, header in enumerate(block.headers or [""] * len(block.rows[0])):
        table.add_column(literal(header), justify="right" if index in block.numeric else "left", overflow="fold")
    for row in block.rows:
        table.add_row(*map(literal, row))
    return table
