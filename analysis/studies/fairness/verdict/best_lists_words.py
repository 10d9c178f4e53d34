"""The best lists that were found, in words and figures."""

from typing import Any

from analysis.display.document import Block, Drawing, Paragraph
from analysis.display.wording import joined, percent
from analysis.experiments.best_lists import BestLists

_UNSETTLED = 0.03


def list_rows(best: BestLists) -> list[dict[str, Any]]:
    editor = best.setup.editor()
    return [
        {"name": lineup.source.name, "side": best.setup.sides[side], "share": share, "list": editor.text(lineup)}
        for side, mix in enumerate(best.mixes)
        for lineup, share in mix
    ]


def mix_words(best: BestLists) -> str:
    mixes = (joined([f"{each.source.name} ({percent(share, 0)})" for each, share in mix]) for mix in best.mixes)
    return "; ".join(f"{mix} for {title}" for mix, title in zip(mixes, best.setup.titles, strict=True))


def search_caveat(best: BestLists) -> Block:
    if best.is_mirror:
        return Paragraph("Both sides choose from the same lists, so only a difference in policies could favour one.")
    scores = ", ".join(percent(each, 0) for each in best.values)
    is_settled = abs(best.values[-1] - best.values[-2]) < _UNSETTLED
    ending = (
        "A longer search could still find better lists." if is_settled else "It had not settled: try a larger --budget."
    )
    return Paragraph(
        f"For {len(best.values) - 1} rounds, each side looked for a better list against the other's. With both "
        f"choosing well among the lists found so far, {best.setup.titles[0]}'s score went {scores}. {ending}"
    )


def list_drawings(best: BestLists) -> list[Block]:
    rows = list_rows(best)[: len(best.mixes[0])] if best.is_mirror else list_rows(best)
    return [Drawing(f"# {row['name']}, in {percent(row['share'], 0)} of games\n{row['list'].strip()}") for row in rows]
