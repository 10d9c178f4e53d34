"""Reads `--policy`: a name, a search, a weights file, a learned player, or a user's function."""

import inspect
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from analysis.files.python_files import load, split_reference
from analysis.files.reading import read_once
from analysis.files.text import read_text
from analysis.files.weights import read_weights
from simcore.contract.declarations import UserPolicy
from simcore.contract.game import Game
from simcore.contract.values import Whole
from simcore.errors import InputError, Problems, fold, quoted, unknown
from simcore.players.player import EXPERT, Player, Weights, names_of

PolicySource: TypeAlias = str | Path | UserPolicy

SIMULATIONS = Whole(1, 10**8)
_MARK_IT = "Put @analysis.policy on the line above the function"


def read_players(game: Game, sources: Iterable[PolicySource | None]) -> list[Player]:
    given = [each for each in sources if each is not None]
    problems, players = Problems(), dict[object, Player]()
    for source in dict.fromkeys(given):
        with problems.at():
            players[source] = read_player(game, source)
    problems.raise_any()
    return [players[source] for source in given]


@read_once
def read_player(game: Game, source: PolicySource) -> Player:
    if isinstance(source, UserPolicy):
        return Player(source.name, weights=_default_weights(game), own=source)
    if not isinstance(source, str | Path):
        advice = f". {_MARK_IT}" if inspect.isfunction(source) else ""
        raise InputError(f"--policy: {getattr(source, '__name__', source)!r} is not a policy{advice}")
    text = str(source).strip()
    if fold(text).partition(":")[0] == "search":
        return _search(game, text)
    if reference := split_reference(text):
        own = load(*reference, "policy", lambda value: isinstance(value, UserPolicy), _MARK_IT)
        return Player(text, weights=_default_weights(game), own=own, file=reference[0])
    if text.lower().endswith(".toml"):
        path = Path(text).expanduser()
        return Player(text, weights=read_weights(game, read_text(path), text, _default_weights(game)), file=path)
    if text.lower().endswith(".npz"):
        return replace(_learned(game, Path(text).expanduser(), text), file=Path(text).expanduser())
    return _shipped(game, text)


def _learned(game: Game, path: Path, name: str) -> Player:
    from analysis.files.learned_players import read_learned_player

    return read_learned_player(game, path, name)


def expert_of(game: Game) -> Player | None:
    return read_player(game, EXPERT) if game.expert_file() else None


def searching(guide: Player, simulations: int) -> Player:
    name = f"search:{simulations}" if guide.name == "default" else f"search:{simulations}:{guide.name}"
    return replace(guide, name=name, simulations=simulations)


def _search(game: Game, text: str) -> Player:
    _, number, guide, *_ = [*text.split(":", 2), "", ""]
    try:
        simulations = SIMULATIONS.number(number)
    except InputError as error:
        raise InputError(f"--policy {quoted(text)}: write it as search:1000. {error}") from None
    player = read_player(game, guide or "default")
    if player.simulations:
        raise InputError(f"--policy {quoted(text)}: a search cannot guide a search")
    return searching(player, simulations)


def _shipped(game: Game, text: str) -> Player:
    name = next((each for each in (*game.policy_names, *game.styles()) if fold(each) == fold(text)), fold(text))
    if name == "default":
        return Player(name, weights=_default_weights(game)) if name in game.policy_names else Player("random", "random")
    if name == EXPERT and name not in game.policy_names:
        if (path := game.expert_file()) is None:
            raise InputError(
                f"--policy {EXPERT}: {game.label} comes with no expert. "
                f"'evenmatch train {game.name} --out FILE.npz' teaches one, which you then give as --policy FILE.npz"
            )
        return _learned(game, path, name)
    if game.policies_folder and name == "untuned":
        return Player(name)
    if game.policies_folder and name in game.styles():
        return Player(name, weights=_shipped_weights(game, name))
    return Player(name, name)


def _default_weights(game: Game) -> Weights:
    return _shipped_weights(game, "default") if game.policies_folder else ({}, {})


def _shipped_weights(game: Game, name: str) -> Weights:
    """Each is laid over the untuned weights, so that tuning the default changes no style."""
    assert game.policies_folder
    return read_weights(game, read_text(game.policies_folder / f"{name}.toml"), f"shipped policy {name}", ({}, {}))


def weighted(game: Game, player: Player) -> Player:
    """Refuses a player that weights do not describe."""
    if not game.kernel().settings.settable():
        raise InputError(f"{game.name} has no weights")
    is_known = player.base.partition(":")[0] in (name.partition(":")[0] for name in names_of(game))
    if not is_known:
        raise unknown("policy", player.name, names_of(game))
    if player.base != "default" or player.own or player.simulations or player.knowledge:
        raise InputError(f"--policy {quoted(player.name)}: is not a set of weights. Give default, or a .toml file")
    return player
