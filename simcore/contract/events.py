"""What happens in a game, in words."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from simcore.contract.scenes import Scene


@dataclass(frozen=True)
class Event:
    TURN: ClassVar[str] = "turn"
    """The kind of event that begins each turn."""

    kind: str
    side: int
    words: str
    card: str = ""
    amount: int | None = None


class Narrator(ABC):
    """Tells the games of one match."""

    key = ""
    """How to read the drawings."""

    @abstractmethod
    def tell(self, event: Any) -> Event: ...

    @abstractmethod
    def draw(self, state: Any) -> str:
        """The position in plain text, with nothing hidden."""

    def scene(self, state: Any) -> Scene:
        return Scene(text=self.draw(state))

    def deaths(self, events: Any) -> list[tuple[int, int]]:
        """From the log of a game with a board: the side of each piece that died, and its place in `Scene.cells`."""
        return []
