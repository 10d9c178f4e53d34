"""A document as HTML."""

from collections.abc import Sequence
from html import escape

from analysis.display.document import Block, Document, Drawing, Lead, Table
from analysis.display.wording import printable


def as_plain(text: str) -> str:
    return escape(printable(text))


def as_html(document: Document) -> str:
    return "".join(map(_block, document))


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return _table(block)
    text = as_plain(block.text)
    if isinstance(block, Drawing):
        return f"<pre>{text}</pre>"
    return f"<p><strong>{text}</strong></p>" if isinstance(block, Lead) else f"<p>{text}</p>"


def _table(table: Table) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        sides = ("right" if index in table.numeric else "left" for index in range(len(cells)))
        inner = (
            f'<{tag} style="text-align:{side}">{as_plain(cell).replace(chr(10), "<br>")}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(inner)}</tr>"

    title = f"<p><strong>{as_plain(table.title)}</strong></p>" if table.title else ""
    head = f"<thead>{row('th', table.headers)}</thead>" if table.headers else ""
    body = "".join(row("td", cells) for cells in table.rows)
    kind = "figures" if table.headers else "facts"
    return f'{title}<div class="{kind}"><table>{head}<tbody>{body}</tbody></table></div>'
