"""What happens in a game, in words."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from simcore.contract.scenes import Offer, Scene


@dataclass(frozen=True)
class Event:
    TURN: ClassVar[str] = "turn"
    """The kind of event that begins each turn."""

    kind: str
    side: int
    words: str
    card: str = ""
    amount: int | None = None


class Sight(NamedTuple):
    """All that one side may see of a state."""

    public: Any
    private: Any


class SeatView(ABC):
    """Shows a game to the person on one side. It is handed only what that side sees, and events to censor."""

    @abstractmethod
    def scene(self, sight: Sight) -> Scene: ...

    @abstractmethod
    def tell(self, event: Any, before: Sight, after: Sight) -> Event | None:
        """As far as the side may know of it. The two sights are from before and after the action that caused it."""

    @abstractmethod
    def offer(self, sight: Sight, action: Any) -> Offer: ...

    def question(self, sight: Sight, actions: Sequence[Any]) -> str:
        return "What do you do?"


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
