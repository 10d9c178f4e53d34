"""Building lists."""

from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import BaseModel, Field

from analysis.experiments.whole_game.pool import usual_shapes
from analysis.web.list_files import ListFiles
from analysis.web.state import OfTheGame
from simcore.cards.building import Placement
from simcore.cards.editing import PLENTY

router = APIRouter(prefix="/games/{game}")
Text = Annotated[str, Body(embed=True)]


class Line(BaseModel):
    copies: int = Field(ge=0, le=PLENTY)
    card: str
    accessory: str = ""
    cell: str = Field("", pattern=r"^\w{0,4}$")


@router.get("/pool")
def pool(workspace: OfTheGame) -> list[dict[str, Any]]:
    game = workspace.game
    with workspace.reading():
        builder = ListFiles(workspace).builder
        offers = [{card.id for card in builder.on_offer(like)} for like in usual_shapes(game)]
    numbers = [column for column in game.columns if column.step]
    return [
        {
            "id": card.id,
            "name": card.name,
            "kind": " ".join(filter(None, [builder.faction_of(card), card[game.class_column]])),
            "group": card[game.class_column],
            "numbers": ", ".join(
                f"{each.name.replace('_', '-')} {card[each.name]}"
                for each in numbers
                if card[each.name] not in (None, each.empty)
            ),
            "english": game.describe(card),
            "sides": [side for side, offer in enumerate(offers) if card.id in offer],
            "stands_alone": builder.stands_alone(card),
            "accessories": [each.id for each in builder.accessories(card)],
        }
        for card in builder.cards
    ]


@router.get("/list")
def read(workspace: OfTheGame, argument: str) -> dict[str, Any]:
    with workspace.reading():
        return ListFiles(workspace).read(argument)


@router.post("/list")
def create(workspace: OfTheGame, name: Text, text: Text) -> dict[str, Any]:
    with workspace.changing():
        argument = ListFiles(workspace).create(name.strip(), text)
    return read(workspace, argument)


@router.put("/list/text")
def save_text(workspace: OfTheGame, argument: Text, text: Text, seen: Text) -> dict[str, Any]:
    with workspace.changing():
        ListFiles(workspace).save_text(argument, text, seen)
    return read(workspace, argument)


@router.put("/list/rows")
def save_rows(workspace: OfTheGame, argument: Text, rows: list[Line], seen: Text) -> dict[str, Any]:
    with workspace.changing():
        placed = [(row.copies, Placement(row.card, row.accessory, row.cell)) for row in rows]
        ListFiles(workspace).save_rows(argument, placed, seen)
    return read(workspace, argument)
