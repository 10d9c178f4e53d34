"""KEY=VALUE texts, from any of the ways in which Python code may give them."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

Assignments: TypeAlias = str | Iterable[str] | Mapping[str, object] | None


def as_strings(assignments: Assignments) -> tuple[str, ...]:
    if isinstance(assignments, Mapping):
        return tuple(f"{key}={'' if value is None else value}" for key, value in assignments.items())
    return (assignments,) if isinstance(assignments, str) else tuple(map(str, assignments or ()))


def as_ranges(ranges: Assignments) -> tuple[str, ...]:
    """In a dict, a value may also be a range or several values."""

    def spelled(values: object) -> str:
        if isinstance(values, range) and values.step > 0:
            return f"{values.start}..{values.stop - 1}:{values.step}"
        is_several = isinstance(values, Iterable) and not isinstance(values, str)
        return ",".join(map(str, values)) if is_several else str(values)  # type: ignore[call-overload]

    if isinstance(ranges, Mapping):
        return tuple(f"{key}={spelled(values)}" for key, values in ranges.items())
    return as_strings(ranges)


def assignment(key: str, value: str) -> str:
    return f"{key}{value}" if value.startswith(("+=", "-=")) else f"{key}={value}"
