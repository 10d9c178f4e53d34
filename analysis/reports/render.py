"""Fills the report's template."""

import hashlib
import re
from base64 import b64encode
from dataclasses import asdict, replace
from importlib.resources import files
from itertools import groupby
from typing import Any

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from analysis.display.charts import Chart
from analysis.display.document import Block, Note, Table, leads_of
from analysis.display.images import NARROW, WIDE, image_of
from analysis.display.markup import as_html
from analysis.display.palette import FAIR, SIDE_COLOURS
from analysis.display.wording import printable
from analysis.reports.page import Page, Part, Replay


def render(page: Page) -> str:
    template, style, script = (
        (files(__package__) / f"report.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"html": lambda document: Markup(as_html(document)), "arranged": _arranged}
    return printable(
        environment.from_string(template).render(
            page=page,
            colours=(*SIDE_COLOURS, FAIR),
            style=Markup(style),
            script=Markup(script),
            script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            game=_for_the_script(page.game, page),
            turns=[(turn, list(steps)) for turn, steps in groupby(page.game.steps, lambda step: step.turn)],
        )
    )


def _arranged(part: Part) -> dict[str, Any]:
    def is_folded(block: Block) -> bool:
        return isinstance(block, Note) or (isinstance(block, Table) and bool(block.title))

    leads = leads_of(part.document)
    finding, rest = leads[0].text if leads else "", part.document[len(leads) :]
    return {
        "finding": finding,
        "warnings": leads[1:],
        "plots": [_plot(chart, finding, part.swaps_colours) for chart in part.charts],
        "words": [block for block in rest if not is_folded(block)],
        "folded": list(filter(is_folded, rest)),
        "appendix": part.appendix,
    }


def _plot(chart: Chart, finding: str, swaps_colours: bool) -> dict[str, Any]:
    """Its title is left to the page, which can wrap it. A phone gets a drawing of its own, with text as large."""
    colours, untitled = SIDE_COLOURS[:: -1 if swaps_colours else 1], replace(chart, title="")
    wide, narrow = (_image(image_of(untitled, "svg", inches, colours)) for inches in (WIDE, NARROW))
    return {"title": chart.title, "is_said": chart.title == finding, "wide": wide, "narrow": narrow}


def _image(svg: bytes) -> str:
    # Without its doctype, which names an address.
    return (
        "data:image/svg+xml;base64," + b64encode(re.sub(rb"<!DOCTYPE.*?>", b"", svg, count=1, flags=re.DOTALL)).decode()
    )


def _for_the_script(game: Replay, page: Page) -> dict[str, Any]:
    """A piece is given once, and then by its number, since most stay as they are from step to step."""
    pieces: dict[Any, int] = {None: 0}

    def numbers(some: Any) -> list[int]:
        return [pieces.setdefault(piece, len(pieces)) for piece in some]

    steps = [
        {
            "turn": step.turn,
            "events": step.events,
            "cells": numbers(step.scene.cells),
            "zones": [[zone.title, zone.side, zone.is_small, numbers(zone.pieces)] for zone in step.scene.zones],
            "text": step.scene.text,
        }
        for step in game.steps
    ]
    return {
        "sides": page.sides,
        "board": game.board and asdict(game.board),
        "pieces": [piece and asdict(piece) for piece in pieces],
        "steps": steps,
    }
