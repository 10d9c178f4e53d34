"""Tables and warnings about variants that were played on the same games."""

from collections.abc import Sequence

from analysis.display.document import Block, Lead, Paragraph, Table
from analysis.display.wording import change_cell, change_words, counted, interval_of, percent, rate_of, some_of
from analysis.experiments.trials import Comparison, is_lopsided
from analysis.stats.intervals import Share


def comparison_table(title: str, first_header: str, rows: Sequence[Comparison]) -> Table:
    cells = []
    for each in rows:
        counts = (f"{each.row()[name]:,}" for name in ("games", "draws", "timeouts"))
        change = change_cell(each.difference) if each.comparisons else ""
        cells.append((each.name, rate_of(each.share), interval_of(each.share), change, *counts))
    headers = (first_header, "Win rate", "Interval", "Change", "Games", "Draws", "Timeouts")
    return Table(f"{title}. Changes are in points, and * marks a clear one", headers, cells, range(1, len(headers)))


def stalling_warning(names: Sequence[str]) -> list[Block]:
    """Of the rows in which the game stalls."""
    words = f"The game stalls, with over 10% of games timing out, in {some_of(names)}. Those rates say little."
    return [Lead(words)] if names else []


def lopsided_warning(share: Share | None, subject: str = "The baseline") -> list[Block]:
    if share is None:
        return [Paragraph("No game of the baseline is decided, so there is no win rate to compare with.")]
    if not is_lopsided(share):
        return []
    return [
        Paragraph(f"{subject} wins {percent(share.rate)}. So lopsided a match hides most effects: try a closer one.")
    ]


def check_words(check: tuple[str, Comparison] | None, role: str = "on both sides") -> list[Block]:
    if not check or not (change := check[1].difference):
        return []
    verdict = "holds" if change.low > 0 else "is reversed" if change.high < 0 else "is neither confirmed nor ruled out"
    games = counted(check[1].row()["games"], "game")
    return [Paragraph(f"With {check[0]} {role} the gain {verdict}: {change_words(change)}, in {games}.")]
