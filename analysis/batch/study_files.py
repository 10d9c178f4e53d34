"""Reads a study file into a list of studies, with each grid and each table of variants spread out."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any

from analysis.batch.study_options import flattened, read_options, read_value, with_change
from analysis.batch.variant_tables import Variant, read_variants
from analysis.files.assignments import as_strings
from analysis.files.games import read_game
from analysis.files.toml import key_name, parse_toml
from analysis.specs.option_kinds import Form, OfferedIn, Option
from analysis.studies.registry import STUDIES
from simcore.contract.game import Game
from simcore.contract.values import Text
from simcore.errors import InputError, Problems, fold, quoted, unknown, warn

_FORMAT = 1
_MOST_STUDIES = 20_000
_TOP_KEYS = ("study", "defaults", "format")
_OWN_KEYS = ("name", "command", "game", "grid", "variants")
_VARIANT_KINDS = ("list", "policy", "cards")
_NEXT_CHANGE = re.compile(r"[;,](?=\s*(?:[\w-]+|[^;,=<>:]+\.\w+)\s*[+-]?=)")


@dataclass(frozen=True)
class BatchStudy:
    name: str
    family: str
    """The name in the file, which all the points of a grid share."""
    command: str
    game: str
    options: Mapping[str, Any]
    point: Mapping[str, str] = field(default_factory=dict)


def read_studies(text: str, origin: str, problems: Problems) -> list[BatchStudy]:
    """Those that are sound. What is wrong with the others is added to `problems`."""
    content = _with_plain_keys(parse_toml(text, origin, 'Write each key once, as key = 1 or key = "text"'))
    if content.get("format", _FORMAT) != _FORMAT:
        raise InputError(f"{origin}: this version of evenmatch reads study files of format {_FORMAT} only")
    for key in (key for key in content if key not in _TOP_KEYS):
        problems.append(f"{origin}: {unknown('key', key, _TOP_KEYS)} An option goes under [[study]] or [defaults].")
    tables, defaults = content.get("study"), content.get("defaults", {})
    tables = [tables] if isinstance(tables, dict) else tables
    if not (isinstance(tables, list) and tables and all(isinstance(each, dict) for each in (*tables, defaults))):
        raise InputError(*problems, f"{origin}: has no [[study]], or a [defaults] that is no table")
    defaults, studies = _with_plain_keys(defaults), dict[str, BatchStudy]()
    for number, table in enumerate(tables, 1):
        name = next((str(value).strip() for key, value in table.items() if key_name(key) == "name"), "")
        with problems.at(f"{origin}, study {quoted(name) if name else number}"):
            for study in _spread(_with_plain_keys(table), defaults):
                if studies.setdefault(fold(study.name), study) is not study:
                    raise InputError(f"two studies are called {quoted(study.name)}")
                if len(studies) > _MOST_STUDIES:
                    raise InputError(f"a file holds at most {_MOST_STUDIES:,} studies")
    _check_defaults(defaults, {study.command for study in studies.values()}, f"{origin}, [defaults]", problems)
    return list(studies.values())


def _keys_of(command: str) -> Mapping[str, Option]:
    return STUDIES[command].options.offered(OfferedIn.STUDY_FILE)


def _check_defaults(defaults: Mapping[str, Any], commands: set[str], place: str, problems: Problems) -> None:
    for key in sorted(defaults.keys() - {"command", "game"}.union(*map(_keys_of, commands))):
        every_key = sorted({each for command in STUDIES for each in _keys_of(command)})
        if key not in every_key:
            problems.append(f"{place}: {unknown('key', key, every_key)}")
        elif not problems:
            warn(f"{place}: {key} is not used, because no study in this file takes it")


def _with_plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for key, value in table.items():
        if key_name(key) in plain:
            raise InputError(f"{key_name(key)} is given twice")
        plain[key_name(key)] = value
    return plain


def _spread(table: Mapping[str, Any], defaults: Mapping[str, Any]) -> Iterator[BatchStudy]:
    own = {key: defaults[key] for key in ("command", "game") if key in defaults} | dict(table)
    problems = Problems()
    for key in ("name", "command", "game"):
        if not (isinstance(own.get(key), str) and own[key].strip()):
            problems.append(f'it needs {key} = "..."')
    problems.raise_any()
    name, command = Text().read(own["name"]), key_name(own["command"])
    if command not in STUDIES:
        raise unknown("command", own["command"], STUDIES)
    known = _keys_of(command)
    with problems.at():
        usual = read_options({key: value for key, value in defaults.items() if key in known}, known)
        options = usual | read_options({key: value for key, value in table.items() if key not in _OWN_KEYS}, known)
        for key in ("rule", "set"):
            if key in usual and key in table:
                options[key] = [*as_strings(usual[key]), *as_strings(options[key])]
        studies = [BatchStudy(name, name, command, own["game"].strip(), options)]
    with problems.at():
        game = read_game(own["game"].strip())
    problems.raise_any()
    if "variants" in own:
        studies = _with_variants(studies[0], own["variants"], known, game)
    points = _points(own["grid"], len(studies)) if "grid" in own else [{}]
    for study, point in product(studies, points):
        yield _changed(study, list(point.items()), known, game)


def _points(grid: Any, times: int) -> list[dict[str, Any]]:
    axes = dict(flattened(grid)) if isinstance(grid, dict) else {}
    if not axes or not all(isinstance(values, list) and values for values in axes.values()):
        raise InputError("grid: give each key a list of values, as in grid.seed = [1, 2, 3]")
    if (size := times * math.prod(map(len, axes.values()))) > _MOST_STUDIES:
        raise InputError(f"grid: it has {size:,} points, and a file holds at most {_MOST_STUDIES:,} studies")
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _changed(
    study: BatchStudy, changes: Sequence[tuple[str, Any]], known: Mapping[str, Option], game: Game, label: str = ""
) -> BatchStudy:
    options, point = study.options, dict[str, str]()
    for key, value in changes:
        options = with_change(options, key, value, known, game)
        words = " + ".join(read_value(value if isinstance(value, list) else [value], Form.TEXTS))
        point[key] = f"{point[key]} + {words}" if key in point else words
    label = label or ", ".join(f"{key}={words}" for key, words in point.items())
    name = study.name + (f"{', ' if study.name != study.family else ': '}{label}" if label else "")
    return replace(study, name=name, options=options, point={**study.point, **point})


def _with_variants(study: BatchStudy, source: Any, known: Mapping[str, Option], game: Game) -> list[BatchStudy]:
    """`compare` pairs them all with one baseline. For another command, each is a study of its own."""
    if not isinstance(source, str):
        raise InputError('variants: name a table, as in variants = "variants.csv". For changes, use variant')
    keys = [*(_VARIANT_KINDS if "variant" in known else known), *(option.name for option in game.options)]
    fields = [key_name(name) for column in game.columns if column.step for name in (column.name, *column.headers)]
    variants = read_variants(game, Path(source).expanduser(), keys, fields)
    if "variant" in known:
        return [replace(study, options={**study.options, "variant": _named(study.options.get("variant"), variants)})]
    problems, studies = Problems(), []
    for variant in variants:
        changes: list[tuple[str, Any]] = [
            (
                key,
                value.split(";")
                if key_name(key) in known and known[key_name(key)].form.takes_several and ";" in value
                else value,
            )
            for key, value in variant.changes
        ]
        for change in (each for text in variant.written_out for each in _NEXT_CHANGE.split(text)):
            changes.append(("set" if "." in change.partition("=")[0] else "rule", change.strip()))
        with problems.at(variant.place):
            studies.append(_changed(study, changes, known, game, variant.name or variant.text or "unchanged"))
    problems.raise_any()
    return studies


def _named(given: Any, variants: Sequence[Variant]) -> dict[str, str]:
    named, problems = dict(given) if isinstance(given, dict) else {each: each for each in as_strings(given)}, Problems()
    for variant in variants:
        name = variant.name or variant.text
        if not variant.text:
            problems.append(f"{variant.place}: changes nothing. The baseline is played without a row of its own")
        elif name in named:
            problems.append(f"{variant.place}: two variants are called {quoted(name)}")
        named[name] = variant.text
    problems.raise_any()
    return named
