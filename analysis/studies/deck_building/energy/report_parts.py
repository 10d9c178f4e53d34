"""The report shows the energy choices of each list, where the game has any."""

from collections.abc import Iterator
from dataclasses import replace

from analysis.reports.parts import ReportPart, ReportSize
from simcore.players.energy import HasEnergy

_CORE_SECONDS = 40
_ROWS = 130


def parts(size: ReportSize) -> Iterator[ReportPart]:
    if isinstance(size.setup.game, HasEnergy):
        for side in size.sides_with_a_list:
            part = size.part("Energy", size.setup.titles[side], _CORE_SECONDS, _ROWS)
            yield replace(part, side=side, plots=("curve", "turns"))
