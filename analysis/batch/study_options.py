"""Checks the options of one study in a study file against those that its command takes."""

from collections.abc import Iterator, Mapping
from typing import Any

from analysis.files.assignments import as_strings, assignment
from analysis.files.toml import MaybeThousands, key_name
from analysis.specs.option_kinds import Form, Option
from simcore.contract.game import Game
from simcore.contract.values import TRUE_OR_FALSE, Chance
from simcore.errors import InputError, Problems, did_you_mean, quoted, unknown

_ASSIGNMENTS = ("rule", "set")


def read_value(value: Any, form: Form) -> Any:
    """Anything but a switch or a fraction becomes text, as on a command line."""
    if isinstance(value, list) and form.takes_several:
        return [_text(each) for each in value]
    if isinstance(value, dict) and form == Form.ASSIGNMENTS:
        return {key: _text(each) for key, each in flattened(value)}
    text = _text(value)
    if form != Form.SWITCH:
        return Chance().read(text) if form == Form.FRACTION else text
    try:
        return TRUE_OR_FALSE.read(text) == "true"
    except InputError:
        raise InputError(f"{quoted(text)} is not true or false") from None


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        raise InputError(f"takes one value here, not a {'list' if isinstance(value, list) else 'table'}")
    if isinstance(value, float) and value.is_integer() and not isinstance(value, MaybeThousands):
        return str(int(value))
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def flattened(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML reads `Tahu.life = 9` as a table in a table."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", each) for inner, each in flattened(value))
        else:
            yield key.strip(), value


def read_options(given: Mapping[str, Any], known: Mapping[str, Option]) -> dict[str, Any]:
    problems, options = Problems(), {}
    for key, value in given.items():
        name = f"{key}_" if f"{key}_" in known else key
        with problems.at(key if name in known else ""):
            if name not in known:
                raise unknown("key", name, [*known, "grid", "variants"], listed=False)
            options[name] = read_value(value, known[name].form)
    problems.raise_any()
    return options


def with_change(
    options: Mapping[str, Any], key: str, value: Any, known: Mapping[str, Option], game: Game
) -> dict[str, Any]:
    """`key` is an option, a rule, or CARD.FIELD. Rules and cards are changed after the study's own changes."""
    name, (prefix, _, rest) = key_name(key), key.partition(".")
    if {name, f"{name}_"} & known.keys() and name not in _ASSIGNMENTS:
        return {**options, **read_options({name: value}, known)}
    if name in _ASSIGNMENTS:
        kind, changes = name, as_strings(read_options({name: value}, known)[name])
    else:
        names = [*known, *(each.name for each in game.options)]
        if "." not in key and name not in names:
            raise InputError(f"{quoted(key)} is no option, rule or CARD.FIELD.{did_you_mean(key, names)}")
        key = rest if key_name(prefix) in _ASSIGNMENTS else key
        kind, changes = "set" if "." in key else "rule", (assignment(key, _text(value)),)
    if kind not in known:
        raise unknown("key", kind, known, listed=False)
    return {**options, kind: [*as_strings(options.get(kind)), *filter(None, changes)]}
