"""A game's rule options, and the ways in which it can end."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simcore.contract.values import Kind, Value

Rules = Mapping[str, Any]
"""The value of every rule option."""


@dataclass(frozen=True)
class RuleOption:
    name: str
    default: Value
    kind: Kind
    readings: Mapping[str, str] = field(default_factory=dict)
    """Where the source leaves the winner open: each value in words. A verdict is tried under all of them."""
    presets: Mapping[Value, Mapping[str, Value]] = field(default_factory=dict)
    """By value: the defaults that it gives other options."""
    assumed: bool = False
    """Its default is our estimate of something that nobody has measured."""
    plausible: tuple[Value, ...] = ()
    """Where the source is silent: the values that it could well mean. For a fraction, the ends of a range."""
    meanings: Mapping[Value, str] = field(default_factory=dict)
    """Of its plausible values, as whole sentences without their full stop, where `readings` does not give them."""
    steps: tuple[Value, ...] = ()
    """For a number that a designer might change to balance the game: the values worth trying, in order."""

    def meaning_of(self, value: Value) -> str:
        """Empty if it has no words for it."""
        return self.readings.get(str(value)) or self.meanings.get(value, "")


@dataclass(frozen=True)
class End:
    """A way for a game to finish."""

    name: str
    words: str
