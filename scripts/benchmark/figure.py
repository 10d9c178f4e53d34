"""One line of the benchmark's table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: float
    more_is_better: bool
    detail: str = ""

    @property
    def is_met(self) -> bool:
        return self.value >= self.target if self.more_is_better else self.value <= self.target

    def row(self) -> str:
        target = f"{'at least' if self.more_is_better else 'at most'} {self.target:g} {self.unit}"
        cells = (self.name, self.detail, f"{self.value:.2f} {self.unit}", target, "yes" if self.is_met else "NO")
        return f"| {' | '.join(cells)} |"


HEADER = "| Figure | Measured | Result | Target | Met |\n|---|---|---|---|---|"
