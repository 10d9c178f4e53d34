"""The games, and the lists and readings of the rules that the pages are about."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Body

from analysis.experiments.stronger import SIMULATIONS_TO_CHECK
from analysis.files.changes import read_rules, rule_name
from analysis.files.lists.opening import open_lists
from analysis.web.list_files import ListFiles
from analysis.web.results import Results
from analysis.web.state import OfTheGame, State
from analysis.web.workspace import Workspace
from simcore.contract.game import Game
from simcore.contract.rules import RuleOption
from simcore.contract.values import Choice, Value
from simcore.errors import InputError
from simcore.players.player import EXPERT

router = APIRouter()


@router.get("/games")
def games(state: State) -> list[dict[str, str]]:
    return [{"key": key, "title": each.game.title} for key, each in state.workspaces.items()]


@router.get("/games/{game}")
def overview(workspace: OfTheGame) -> dict[str, Any]:
    game, match, lists, problems = workspace.game, workspace.match_options(), [], []
    with workspace.reading():
        rules = read_rules(game, match["rule"])
        try:
            lists = ListFiles(workspace).all() if game.default_lists else []
        except InputError as error:
            problems = list(error.problems)
    return {
        "title": game.title,
        "folder": str(workspace.path),
        "list_word": game.list_word,
        "sides": game.side_names and [name.capitalize() for name in game.side_names],
        "board": game.board and asdict(game.board),
        "has_cards": bool(game.columns),
        "has_codes": bool(game.list_code_prefix),
        "lists": lists,
        "chosen_lists": match["lists"] or game.default_lists,
        "rules": [_rule(each, rules[each.name]) for each in game.options],
        "policies": [*_policies(game), *Results(workspace).players()],
        "problems": problems,
    }


def _rule(option: RuleOption, value: Value) -> dict[str, Any]:
    is_open = bool(option.plausible) and not option.assumed
    choices = option.plausible if is_open else option.kind.words if isinstance(option.kind, Choice) else ()
    return {
        "name": option.name,
        "value": str(value),
        "default": str(option.default),
        "is_open": is_open,
        "choices": [
            {"value": str(each), "means": option.meaning_of(each)}
            for each in dict.fromkeys([*choices, value] if choices else ())
        ],
    }


def _policies(game: Game) -> list[str]:
    names = [name for name in game.policy_names if ":" not in name]
    experts = (
        [EXPERT, f"search:{SIMULATIONS_TO_CHECK}:{EXPERT}"]
        if game.expert_file()
        else [f"search:{SIMULATIONS_TO_CHECK}"]
    )
    ordered = [*experts[:1], *names, *experts[1:]] if game.expert_file() else [*names, *experts]
    return list(dict.fromkeys([*ordered, *game.styles(), "random"]))


def set_rules(workspace: Workspace, assignments: list[str]) -> None:
    """Each takes the place of an earlier one for the same option."""
    rules = {rule_name(each.partition("=")[0]): each for each in (*workspace.match_options()["rule"], *assignments)}
    read_rules(workspace.game, rules.values())
    workspace.set_match(rules=list(rules.values()))


@router.put("/games/{game}/rule")
def choose_rule(workspace: OfTheGame, name: Annotated[str, Body()], value: Annotated[str, Body()]) -> None:
    with workspace.changing():
        set_rules(workspace, [f"{name}={value}"])


@router.put("/games/{game}/seat")
def choose_list(workspace: OfTheGame, side: Annotated[int, Body(ge=0, le=1)], argument: Annotated[str, Body()]) -> None:
    with workspace.changing():
        open_lists(workspace.game, [argument])
        lists = [*workspace.match_options()["lists"], *workspace.game.default_lists][:2]
        lists[side] = argument
        workspace.set_match(lists=lists)
