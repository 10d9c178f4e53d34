"""The best lists that were found, in words and figures."""

from typing import Any

from analysis.display.document import Block, Drawing, Paragraph
from analysis.display.wording import counted, joined, percent
from analysis.experiments.whole_game.best_lists import BestLists
from analysis.findings.whole_game import bounds_words, named_lists


def list_rows(best: BestLists) -> list[dict[str, Any]]:
    editor, named = best.setup.editor(), named_lists(best)
    return [
        {"name": name, "side": best.setup.sides[side], "share": share, "list": editor.text(lineup)}
        for side in range(2)
        for name, own_side, lineup, share in named
        if own_side == side or best.is_mirror
    ]


def mix_words(best: BestLists) -> str:
    sizes = (counted(len(mix), best.setup.game.list_word) for mix in best.mixes)
    return joined([f"a mix of {size} for {title}" for size, title in zip(sizes, best.setup.titles, strict=True)])


def search_caveat(best: BestLists) -> Block:
    if best.is_mirror:
        return Paragraph(
            "Both sides choose from the same lists, so neither can be favoured. "
            "To see whether one faction dominates, use meta."
        )
    return Paragraph(bounds_words(best, "--budget"))


def list_drawings(best: BestLists) -> list[Block]:
    """Each side's commonest."""
    rows = list_rows(best)
    return [
        Drawing(f"# {row['name']}, in {percent(row['share'], 0)} of games\n{row['list'].strip()}")
        for row in (rows[:1] if best.is_mirror else [rows[0], rows[len(best.mixes[0])]])
    ]
