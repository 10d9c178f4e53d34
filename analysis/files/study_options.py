"""Checks the options of one study in a study file against those that its command takes."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from analysis.files.changes import as_strings
from analysis.files.toml import key_name
from simcore.contract.game import Game
from simcore.contract.values import Chance
from simcore.errors import InputError, Problems, fold, nearest, quoted, unknown

_NOT_IN_A_FILE = ("game", "scheduler", "progress", "keep_rows")
_ASSIGNMENTS = ("rule", "set")
_YES_AND_NO = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Option:
    is_flag: bool = False
    is_fraction: bool = False
    takes_several: bool = False
    takes_a_table: bool = False

    def read(self, value: Any) -> Any:
        """Anything but a flag or a fraction becomes text, as on a command line."""
        if isinstance(value, list) and self.takes_several:
            return [_text(each) for each in value]
        if isinstance(value, dict) and self.takes_a_table:
            return {key: _text(each) for key, each in flattened(value)}
        text = _text(value)
        if self.is_flag and fold(text) not in _YES_AND_NO:
            raise InputError(f"{quoted(text)} is not true or false")
        return _YES_AND_NO[fold(text)] if self.is_flag else Chance().read(text) if self.is_fraction else text


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        raise InputError(f"takes one value here, not a {'list' if isinstance(value, list) else 'table'}")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def flattened(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML reads `Tahu.life = 9` as a table in a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", each) for inner, each in flattened(value))
        else:
            yield key.strip(), value


def options_of(study: Callable[..., Any]) -> dict[str, Option]:
    options = {}
    for name, parameter in inspect.signature(study).parameters.items():
        kind = str(parameter.annotation)
        is_several = "Iterable" in kind or "Sequence" in kind
        options[name] = Option(
            parameter.annotation is bool, parameter.annotation is float, is_several, "Mapping" in kind
        )
    options |= {"check": Option(is_flag=True)} if study.__name__ == "verdict" else {}
    return {name: option for name, option in options.items() if name not in _NOT_IN_A_FILE}


def read_options(given: Mapping[str, Any], known: Mapping[str, Option]) -> dict[str, Any]:
    problems, options = Problems(), {}
    for name, value in given.items():
        with problems.at(name if name in known else ""):
            if name not in known:
                raise unknown("key", name, [*known, "grid", "variants"], listed=False)
            options[name] = known[name].read(value)
    problems.raise_any()
    return options


def with_change(
    options: Mapping[str, Any], key: str, value: Any, known: Mapping[str, Option], game: Game
) -> dict[str, Any]:
    """`key` is an option, a rule, or CARD.FIELD. Rules and cards are changed after the study's own changes."""
    name, (prefix, _, rest) = key_name(key), key.partition(".")
    if name in known and name not in _ASSIGNMENTS:
        return {**options, **read_options({name: value}, known)}
    if name in _ASSIGNMENTS:
        kind, changes = name, as_strings(read_options({name: value}, known)[name])
    else:
        names = [*known, *(each.name for each in game.options)]
        if "." not in key and name not in names:
            raise InputError(f"{quoted(key)} is no option, rule or CARD.FIELD. Did you mean '{nearest(key, names)}'?")
        key = rest if key_name(prefix) in _ASSIGNMENTS else key
        kind, changes = "set" if "." in key else "rule", (assignment(key, _text(value)),)
    if kind not in known:
        raise unknown("key", kind, known, listed=False)
    return {**options, kind: [*as_strings(options.get(kind)), *filter(None, changes)]}


def assignment(key: str, value: str) -> str:
    return f"{key}{value}" if value.startswith(("+=", "-=")) else f"{key}={value}"
