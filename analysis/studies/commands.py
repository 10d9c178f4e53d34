"""The command that plays a match again."""

import shlex

from analysis.files.changes import default_rules
from analysis.studies.setup import Setup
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
        "--cards": filter(None, [cards.source]),
        "--set": cards.changes,
    }
    return [
        setup.game.name,
        *lists,
        *(word for name, values in options.items() for each in values for word in (name, each)),
    ]


def replay_command(setup: Setup, index: int) -> str:
    policies = dict.fromkeys(setup.policies)
    is_in_files = (setup.game.file or setup.game.name in GAMES) and (setup.cards.files or not setup.cards.source)
    if not is_in_files or any(player.own and not player.file for player in setup.players):
        names = [player.own.name if player.own and not player.file else repr(player.name) for player in setup.players]
        game = setup.game.name if setup.game.name not in GAMES and not setup.game.file else repr(setup.game.name)
        call = f"analysis.replay({game}, index={index}, seed={setup.seed}, policy=[{', '.join(names)}])"
        return call + ", with the same lists, rules and cards" * (
            len(match_arguments(setup)) > len(["GAME", "--seed", "N"])
        )
    choices = (word for name in policies for word in ("--policy", name))
    return " ".join(map(for_a_shell, ["evenmatch", "replay", *match_arguments(setup), *choices, "--index", str(index)]))
