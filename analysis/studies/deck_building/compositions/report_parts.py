"""The report shows which mixes win, for each list."""

from collections.abc import Iterator
from dataclasses import replace

from analysis.reports.parts import ReportPart, ReportSize

_CORE_SECONDS = 15
_ROWS_A_MIX = 3


def parts(size: ReportSize) -> Iterator[ReportPart]:
    setup = size.setup
    for side in size.sides_with_a_list:
        lineup = setup.lineups[side]
        mixes = next(iter(setup.editor().dimensions(lineup).values())).mixes
        # A list that fits either side is not studied for one of them.
        heading = lineup.source.name if lineup.side is None else setup.titles[side]
        section = f"{setup.game.list_word.capitalize()} composition"
        yield replace(size.part(section, heading, _CORE_SECONDS, _ROWS_A_MIX * len(mixes)), side=side)
