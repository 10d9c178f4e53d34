"""The command that plays a match again."""

import shlex
from collections.abc import Mapping
from typing import Any

from analysis.files.changes import default_rules
from analysis.specs.options import MOST_GAMES, flag_of
from analysis.specs.setup import Setup
from simcore.registry import GAMES


def for_a_shell(word: str) -> str:
    """In double quotes where those will do, since the shells of Windows know no others."""
    if shlex.quote(word) == word or {*'"$`!%\\'} & {*word}:
        return shlex.quote(word)
    return f'"{word}"'


def match_arguments(setup: Setup) -> list[str]:
    """All that fixes its games, but for the policies."""
    defaults, cards = default_rules(setup.game, setup.rules), setup.cards
    presets = {option.name: option.default for option in setup.game.options if option.presets}
    rules = [f"{name}={value}" for name, value in setup.rules.items() if value != {**defaults, **presets}[name]]
    lists = setup.list_arguments if setup.list_arguments != setup.game.default_lists else ()
    options = {
        "--seed": [str(setup.seed)],
        "--rule": rules,
        "--cards": cards.sources,
        "--set": cards.changes,
    }
    return [
        setup.game.name,
        *lists,
        *(word for name, values in options.items() for each in values for word in (name, each)),
    ]


def command_for(study: str, setup: Setup, options: Mapping[str, Any]) -> str:
    """For a shell, or in Python where the game, a policy or the cards are in no file."""
    is_in_files = (setup.game.file or setup.game.name in GAMES) and not setup.cards.is_from_a_frame
    if not is_in_files or any(player.own and not player.file for player in setup.players):
        return _call_for(study, setup, options)
    policies = [] if setup.policies == ("default", "default") else dict.fromkeys(setup.policies)
    flags = [*(("policy", name) for name in policies), *options.items()]
    words = (word for name, value in flags for word in (flag_of(name), str(value)))
    return " ".join(map(for_a_shell, ["evenmatch", study, *match_arguments(setup), *words]))


def _call_for(study: str, setup: Setup, options: Mapping[str, Any]) -> str:
    names = [player.own.name if player.own and not player.file else repr(player.name) for player in setup.players]
    game = setup.game.name if setup.game.name not in GAMES and not setup.game.file else repr(setup.game.name)
    keywords = "".join(f"{name}={value!r}, " for name, value in options.items())
    call = f"analysis.{study}({game}, {keywords}seed={setup.seed}, policy=[{', '.join(names)}])"
    is_usual_match = len(match_arguments(setup)) == len(["GAME", "--seed", "N"])
    return call if is_usual_match else f"{call}, with the same lists, rules and cards"


def replay_command(setup: Setup, index: int) -> str:
    """Empty for one of a search's games, which `replay` cannot play."""
    return command_for("replay", setup, {"index": index}) if index <= MOST_GAMES else ""
