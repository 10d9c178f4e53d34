"""A user's game in words, for a replay and for a person who plays it."""

from collections.abc import Iterable, Sequence
from typing import Any

from simcore.contract.events import Event, Narrator, SeatView, Sight
from simcore.contract.scenes import Offer, Scene
from simcore.kit.layout import CHOICE, TURN


class KitNarrator(Narrator):
    def __init__(self, declared: Any, sides: tuple[str, str]) -> None:
        self._declared, self._sides = declared, sides
        self._sentences = dict(enumerate(declared.events.items()))
        self._sentences |= {
            TURN: (Event.TURN, "Turn {amount}: {side}."),
            CHOICE: ("choice", "{side} chooses {amount}."),
        }

    def tell(self, event: Any) -> Event:
        (kind, sentence), amount = self._sentences[event.kind], int(event.amount)
        return Event(kind, int(event.side), sentence.format(side=self._sides[event.side], amount=amount), amount=amount)

    def draw(self, state: Any) -> str:
        declared = self._declared
        parts = [("public", state.public, declared.public), ("hidden", state.hidden, declared.hidden)]
        parts += [(side, private, declared.private) for side, private in zip(self._sides, state.private, strict=True)]
        return _drawn(parts)


class KitSeatView(SeatView):
    def __init__(self, narrator: KitNarrator, declared: Any, side: int) -> None:
        self._narrator, self._declared, self._side = narrator, declared, side

    def scene(self, sight: Sight) -> Scene:
        declared = self._declared
        return Scene(
            text=_drawn([("public", sight.public, declared.public), ("yours", sight.private, declared.private)])
        )

    def tell(self, event: Any, before: Sight, after: Sight) -> Event | None:
        """Nothing says which events are secret, so in a game with secrets all of the other side's are."""
        has_secrets = self._declared.private or self._declared.hidden
        return None if has_secrets and event.side != self._side and event.kind != TURN else self._narrator.tell(event)

    def offer(self, sight: Sight, action: Any) -> Offer:
        return Offer(f"Action {action.value}")


def _drawn(parts: Iterable[tuple[str, Any, Sequence[str]]]) -> str:
    return "\n".join(
        f"    {label}: {', '.join(f'{name} {part.own[name].tolist()}' for name in names)}"
        for label, part, names in parts
        if names
    )
