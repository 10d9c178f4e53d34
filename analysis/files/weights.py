"""Weights files: TOML that sets a policy's named features and settings."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from analysis.files.toml import MaybeThousands, key_name, parse_toml
from simcore.contract.game import Game
from simcore.contract.records import Setting
from simcore.contract.values import Choice
from simcore.errors import InputError, Problems, fold, quoted, unknown
from simcore.players.player import Values, Weights

_FORMAT = 1


def read_weights(game: Game, text: str, origin: str, under: Weights) -> Weights:
    """A value in a side's section goes before one at the top, and that before the one in `under`."""
    content = parse_toml(text, origin, 'Write each once, as name = 1.5 or name = "word"')
    if content.pop("format", _FORMAT) != _FORMAT:
        raise InputError(f"{origin}: this version of evenmatch reads weights of format {_FORMAT} only")
    if fold(str(named := content.pop("game", game.label))) != fold(game.label):
        raise InputError(f"{origin}: these weights are for {named}, not {game.label}")
    sections = {name: value for name, value in content.items() if isinstance(value, dict)}
    sides, problems = [fold(side) for side in game.side_names or ()], Problems()
    shared = _values(game, {key: content[key] for key in content if key not in sections}, text, origin, "", problems)
    weights = [{**each, **shared} for each in under]
    for name, section in sections.items():
        if fold(name) in sides:
            weights[sides.index(fold(name))] |= _values(game, section, text, origin, name, problems)
        else:
            allowed = f"The sections are {' and '.join(sides)}" if sides else f"{game.label}'s weights take no sections"
            problems.append(f"{_place(text, origin, name, '')}: [{name}] is no side. {allowed}")
    if not content:
        problems.append(f"{origin}: sets no weight. 'evenmatch weights {game.name} --out FILE.toml' writes them all")
    problems.raise_any()
    return weights[0], weights[1]


def _place(text: str, origin: str, section: str, key: str) -> str:
    heading = re.search(rf"^\s*\[\W*{re.escape(section)}\W*\]", text, re.MULTILINE) if section else None
    start = heading.end() if heading else 0
    found = re.compile(rf"^[ \t\"']*{re.escape(key)}[\"']?\s*=", re.MULTILINE).search(text, start) if key else heading
    return f"{origin}, line {text.count(chr(10), 0, found.end()) + 1}" if found else origin


def _values(game: Game, given: Mapping[str, Any], text: str, origin: str, section: str, problems: Problems) -> Values:
    settable, values = game.kernel().settings.settable(), dict[str, Any]()
    for key, value in given.items():
        name = key_name(key)
        with problems.at(_place(text, origin, section, key)):
            if name not in settable:
                raise unknown("weight", key, settable)
            if name in values:
                raise InputError(f"{name} is set twice")
            values[name] = _value(name, settable[name], value)
    return values


def _value(name: str, setting: Setting, value: Any) -> Any:
    if setting.cards:
        names = [value] if isinstance(value, str) else value
        if not (isinstance(names, list) and all(isinstance(each, str) for each in names)):
            raise InputError(f'{name} must be a list of cards, such as ["ID", "Name"]')
        return tuple(names)
    if setting.words:
        return setting.words.index(Choice(setting.words).read(str(value)))
    if setting.is_whole and isinstance(value, MaybeThousands):
        raise InputError(f"{name}: {quoted(str(value))} is ambiguous: write a whole number, with no separator")
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    if not (is_number and setting.low <= value <= setting.high) or (setting.is_whole and value != math.floor(value)):
        wanted = f"{'a whole' if setting.is_whole else 'a'} number from {setting.low:,} to {setting.high:,}"
        raise InputError(f"{name} must be {wanted}, without quotes, and is {quoted(str(value))}")
    return int(value) if setting.is_whole else float(value)


def all_values(game: Game, weights: Values) -> dict[str, Any]:
    """Every weight, as a file gives it."""

    def spelled(name: str, setting: Setting) -> Any:
        if setting.cards:
            return list(weights.get(name, ()))
        value = weights.get(name, setting.default)
        return setting.words[int(value)] if setting.words else value

    return {name: spelled(name, setting) for name, setting in game.kernel().settings.settable().items()}


def weights_text(game: Game, weights: Weights, heading: Sequence[str]) -> str:
    settable, (first, second) = game.kernel().settings.settable(), (all_values(game, each) for each in weights)

    def line(name: str, value: Any) -> str:
        words = f" ({', '.join(settable[name].words)})" if settable[name].words else ""
        assignment = f"{name} = {json.dumps(value, ensure_ascii=False)}"
        return f"{assignment:26} # {settable[name].about}{words}"

    lines = [*(f"# {part}" for each in heading for part in each.splitlines()), ""]
    lines += [
        f"{f'format = {_FORMAT}':26} # of this file",
        f"{f'game = {chr(34)}{game.label}{chr(34)}':26} # that it is for",
        "",
    ]
    lines += [line(name, value) for name, value in first.items() if value == second[name]]
    for side, values in zip(
        game.side_names if first != second and game.side_names else (), (first, second), strict=False
    ):
        lines += ["", f"[{side}]" if re.fullmatch("[A-Za-z0-9_-]+", side) else f'["{side}"]']
        lines += [line(name, value) for name, value in values.items() if first[name] != second[name]]
    return "\n".join(lines) + "\n"
