"""The card table, with an estimate after each change."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response

from analysis.files.changes import apply_changes
from analysis.findings.basis import assumed_columns
from analysis.specs.options import MatchOptions
from analysis.specs.setup import Setup, prepare
from analysis.web.card_table import CardSheet, as_text
from analysis.web.estimates import estimate
from analysis.web.results import Results
from analysis.web.routes.overview import set_rules
from analysis.web.routes.studies import attachment
from analysis.web.state import AppState, OfTheGame, State, Upload
from analysis.web.workspace import Workspace
from simcore.contract.cards import Card
from simcore.contract.game import Game
from simcore.contract.values import Choice, Whole
from simcore.errors import InputError

router = APIRouter(prefix="/games/{game}")
Text = Annotated[str, Body(embed=True)]
_ESTIMATE = "estimate"


def _row(game: Game, card: Card) -> dict[str, Any]:
    return {
        "cells": {name: as_text(value) for name, value in card.values.items()},
        "shipped": card.shipped and {name: as_text(value) for name, value in card.shipped.items()},
        "english": game.describe(card),
    }


def _history(sheet: CardSheet) -> dict[str, Any]:
    step = sheet.last_step()
    return {"undo": step and step[1]["words"], "versions": sheet.versions()}


@router.get("/cards")
def cards(workspace: OfTheGame) -> dict[str, Any]:
    game, sheet, results = workspace.game, CardSheet(workspace), Results(workspace)
    with workspace.reading() as warnings:
        table, rated = sheet.table(), results.latest("ratings")
    columns = [
        {
            "name": each.name,
            "is_number": isinstance(each.kind, Whole),
            "choices": each.kind.words if isinstance(each.kind, Choice) else game.suggestions(each.name, table),
            "is_closed": isinstance(each.kind, Choice),
        }
        for each in game.columns
    ]
    keys = ("rating", "rating_low", "rating_high", "verdict")
    ratings = (
        {row["id"]: {key: row[key] for key in keys} for row in results.answer(rated["number"])["rows"]} if rated else {}
    )
    return {
        "columns": columns,
        "rows": [_row(game, card) for card in table],
        "ratings": ratings,
        "are_ratings_current": bool(rated and rated["is_current"]),
        "are_assumed": any(assumed_columns(game, card) for card in table),
        "guide": game.effect_guide,
        "warnings": warnings,
        **_history(sheet),
    }


def _match(workspace: Workspace) -> Setup:
    with workspace.reading():
        return prepare(MatchOptions.read(**workspace.match_options()))


def _changed(workspace: Workspace, state: AppState, change: Callable[[CardSheet], Card | None]) -> dict[str, Any]:
    """Makes the change, and starts to work out what it does."""
    sheet, before, job, problems = CardSheet(workspace), None, None, list[str]()
    with workspace.changing() as warnings:
        with suppress(InputError):
            before = _match(workspace)
        card = change(sheet)
        for earlier in state.jobs.running(workspace, _ESTIMATE):
            earlier.cancelled.set()
        try:
            after = _match(workspace)
            job = state.jobs.start(workspace, _ESTIMATE, "", partial(estimate, before or after, after, card))
        except InputError as error:
            problems = list(error.problems)
        row = card and _row(workspace.game, card)
        return {"row": row, "job": job and job.number, "no_estimate": problems, "warnings": warnings, **_history(sheet)}


@router.put("/cell")
def edit(workspace: OfTheGame, state: State, card: Text, column: Text, text: Text, seen: Text) -> dict[str, Any]:
    return _changed(workspace, state, lambda sheet: sheet.edit(card, column, text, seen))


@router.post("/cards")
def add(workspace: OfTheGame, state: State, cells: Annotated[dict[str, str], Body(embed=True)]) -> dict[str, Any]:
    return _changed(workspace, state, lambda sheet: sheet.add(cells))


@router.post("/preview")
def preview(workspace: OfTheGame, card: Text, cells: Annotated[dict[str, str], Body()]) -> dict[str, Any]:
    """A half-typed effect is no fault of the request."""
    sheet = CardSheet(workspace)
    with workspace.reading():
        try:
            return {"english": workspace.game.describe(sheet.with_cells(sheet.table(), card, cells)[1]), "problems": []}
        except InputError as error:
            return {"english": "", "problems": error.problems}


@router.post("/undo")
def undo(workspace: OfTheGame, state: State, seen: Text) -> dict[str, Any]:
    return _changed(workspace, state, lambda sheet: sheet.undo(seen))


@router.put("/cards")
def take_in(workspace: OfTheGame, state: State, name: str, content: Upload) -> dict[str, Any]:
    return _changed(workspace, state, lambda sheet: sheet.take_in(name, content))


@router.get("/cards.xlsx")
def export(workspace: OfTheGame) -> Response:
    with workspace.reading():
        return attachment("cards.xlsx", CardSheet(workspace).as_workbook())


@router.post("/versions")
def save_version(workspace: OfTheGame, name: Text) -> dict[str, Any]:
    with workspace.changing():
        CardSheet(workspace).save_version(name)
        return _history(CardSheet(workspace))


@router.post("/versions/restore")
def go_back(workspace: OfTheGame, state: State, name: Text) -> dict[str, Any]:
    return _changed(workspace, state, lambda sheet: sheet.go_back_to(name))


@router.post("/results/{number}/patches/{place}")
def apply_patch(workspace: OfTheGame, number: int, place: int) -> dict[str, str]:
    """The cards get the patch, and are saved as a version."""
    sheet, name = CardSheet(workspace), f"patch {place + 1} of result {number}"
    with workspace.changing():
        patches = Results(workspace).answer(number).get("patches", [])
        if not 0 <= place < len(patches):
            raise InputError(f"result {number} has no such patch")
        if name in sheet.versions():
            raise InputError(f"it was applied before. Go back to the version '{name}' on the Cards page")
        table = apply_changes(workspace.game, sheet.table(), patches[place]["patch"], ())
        workspace.game.check_cards(table)
        set_rules(workspace, patches[place]["rule_patch"])
        sheet.save(table, name)
    with workspace.changing():
        sheet.save_version(name)
    return {"version": name}
