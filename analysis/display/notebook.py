"""Shows a document as HTML, for a notebook."""

from html import escape

from analysis.display.document import Block, Document, Drawing, Lead, Table


def as_html(document: Document) -> str:
    # The classes keep MathJax away from a name such as $x$.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_block, document))}</div>'


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Drawing):
        return f"<pre>{escape(block.text)}</pre>"
    return (
        f"<p><strong>{escape(block.text)}</strong></p>" if isinstance(block, Lead) else f"<p>{escape(block.text)}</p>"
    )


def _table(table: Table) -> str:
    def row(tag: str, cells: tuple[str, ...]) -> str:
        sides = ("right" if index in table.numeric else "left" for index in range(len(cells)))
        inner = (
            f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>' for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(inner)}</tr>"

    title = f"<p><strong>{escape(table.title)}</strong></p>" if table.title else ""
    head = f"<thead>{row('th', tuple(table.headers))}</thead>" if table.headers else ""
    return f"{title}<table>{head}<tbody>{''.join(row('td', tuple(cells)) for cells in table.rows)}</tbody></table>"
