"""The log of real games."""

from typing import Annotated, Any

from fastapi import APIRouter, Body

from analysis.web.log_file import LogFile
from analysis.web.state import OfTheGame, Upload
from analysis.web.workspace import LOG

router = APIRouter(prefix="/games/{game}/log")


@router.get("")
def read(workspace: OfTheGame) -> dict[str, Any]:
    with workspace.reading():
        log = LogFile(workspace)
        return {"titles": log.titles, "rows": log.rows(), "digest": workspace.digest_of(LOG)}


@router.post("")
def add(workspace: OfTheGame, row: Annotated[dict[str, str], Body()]) -> dict[str, Any]:
    with workspace.changing():
        LogFile(workspace).add(row)
    return read(workspace)


@router.put("")
def take_in(workspace: OfTheGame, name: str, content: Upload) -> dict[str, Any]:
    with workspace.changing() as warnings:
        LogFile(workspace).take_in(name, content)
    return read(workspace) | {"warnings": list(dict.fromkeys(warnings))}


@router.post("/remove")
def remove(workspace: OfTheGame, place: Annotated[int, Body()], seen: Annotated[str, Body()]) -> dict[str, Any]:
    with workspace.changing():
        LogFile(workspace).remove(place, seen)
    return read(workspace)
