"""A result's words and plots as JSON, so that a stored run shows itself without its game, lists or policies."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from typing import Any, get_args

from analysis.display.charts import Chart
from analysis.display.document import Block, Document, Note

_KINDS = {kind.__name__: kind for kind in (*get_args(Chart), *get_args(Block), Note)}
"""These names, and their fields, are part of the folder's format."""


def as_view(document: Document, charts: Mapping[str, Chart]) -> dict[str, Any]:
    return {"document": list(map(_tagged, document)), "plots": {kind: _tagged(each) for kind, each in charts.items()}}


def from_view(view: Mapping[str, Any]) -> tuple[Document, dict[str, Chart]]:
    return list(map(_untagged, view["document"])), {kind: _untagged(each) for kind, each in view["plots"].items()}


def _tagged(thing: Any) -> dict[str, Any]:
    fields = {name: list(value) if isinstance(value, range) else value for name, value in asdict(thing).items()}
    return {"type": type(thing).__name__, **fields}


def _untagged(fields: Mapping[str, Any]) -> Any:
    return _reader(fields["type"]).validate_python(fields)


@cache
def _reader(kind: str) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(_KINDS[kind])
