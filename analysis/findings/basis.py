"""What a result rests on: the lists, the players, the rules and the card values."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from analysis.display.document import Block, Lead, Table
from analysis.display.wording import counted, joined
from analysis.files.changes import default_rules
from analysis.specs.commands import for_a_shell
from analysis.specs.setup import Setup
from simcore.contract.cards import Card, Lineup
from simcore.contract.game import Game

BASIS_TITLE = "What this rests on"


def assumed_columns(game: Game, card: Card) -> list[str]:
    """Those that the user has not given. Giving them all just as we ship them counts for nothing."""
    if card.shipped is None:
        return []
    assumed = [column.name for column in game.columns if column.assumed and card.shipped[column.name] is not None]
    untouched = all(card[name] == card.shipped[name] for name in assumed)
    return [name for name in assumed if name not in card.changed_at] or (assumed if untouched else [])


def assumption_words(game: Game, cards: Sequence[Card], which: str) -> str:
    """Empty if no value is assumed."""
    by_card = list(filter(None, (assumed_columns(game, card) for card in cards)))
    if not by_card:
        return ""
    extent = f"All {len(cards)}" if len(by_card) == len(cards) else f"{len(by_card)} of the {len(cards)}"
    words = f"{extent} {which} hold assumed values, written by a model, not the game's real ones"
    if any(card.changed_at for card in cards):
        counts = Counter(name for names in by_card for name in names)
        return f"{words}: {joined([counted(count, f'{name} value') for name, count in counts.most_common()])}."
    return (
        f"{words}. To use the real ones, "
        f"run 'evenmatch cards {game.name} --out cards.xlsx', edit that file, and add '--cards cards.xlsx'."
    )


def plays_at_random(setup: Setup) -> bool:
    """On both sides, in a game that has no policy of its own."""
    is_guided = any(each.base != "random" or each.own or each.knowledge or each.simulations for each in setup.players)
    return not (setup.game.has_a_policy or is_guided)


def random_play_warning(setup: Setup) -> list[Block]:
    if not plays_at_random(setup):
        return []
    game = setup.game
    train = (
        f"evenmatch train {for_a_shell(game.name)} --out player.npz" if game.file else f"analysis.train({game.name})"
    )
    words = (
        f"Do not act on this result. {game.title} has no policy, so its moves were picked at random, and people do "
        f"not play like that. To have it learn the game, run '{train}', and then ask again with that as --policy."
    )
    return [Lead(words)]


def basis_dict(setup: Setup) -> dict[str, Any]:
    return {
        "game": setup.game.name,
        "seed": setup.seed,
        "lists": [lineup.source.name for lineup in setup.lineups if setup.game.default_lists],
        "policies": list(setup.policies),
        "rules": dict(setup.rules),
        "card_table": ", ".join(setup.cards.sources) or None,
        "set": list(setup.cards.changes),
        "assumed_cards": sum(bool(assumed_columns(setup.game, card)) for card in setup.cards_in_play()),
        "rules_version": setup.game.rules_version,
        "version": _version("evenmatch"),
    }


def basis_table(setup: Setup, *more: tuple[str, str], policies: str = "", lists: str = "") -> Table:
    game, rows = setup.game, []
    if setup.lineups and game.default_lists:
        names = [lineup.source.name for lineup in setup.lineups]
        shipped = any(lineup.source.origin.startswith("shipped") for lineup in setup.lineups)
        credit = f". The shipped {game.list_word}s are model-written" if shipped else ""
        rows.append((f"{game.list_word.capitalize()}s", (lists or _by_side(setup, names)) + credit))
    same = setup.policies[0] == setup.policies[1]
    policies = policies or (f"{setup.policies[0]} on both sides" if same else _by_side(setup, setup.policies))
    if plays_at_random(setup):
        policies += ". The game has no policy, so these results say little. 'evenmatch train' makes one"
    rows.append(("Policies", policies))
    rows.append(("Rules", _rule_words(setup)))
    if assumed := [each for each in game.options if each.assumed and setup.rules[each.name] == each.default]:
        values = joined([f"{option.name}={option.default}" for option in assumed])
        rows.append(("Assumed", f"{values}. Nobody has measured them; change them with --rule."))
    if setup.lineups:
        rows.append(("Cards", _card_words(setup)))
    rows.append(("Seed", str(setup.seed)))
    return Table(BASIS_TITLE, (), [*rows, *more])


def _by_side(setup: Setup, names: Sequence[str]) -> str:
    pairs = zip(names, setup.titles, strict=True)
    return joined([name if name == side else f"{name} for {side}" for name, side in pairs])


def _rule_words(setup: Setup) -> str:
    notable, defaults = [], default_rules(setup.game, setup.rules)
    for option in setup.game.options:
        value = setup.rules[option.name]
        if option.readings:
            notable.append(f"{option.name}={value} ({option.readings[value]})")
        elif value != defaults[option.name]:
            notable.append(f"{option.name}={value}")
    return f"{', '.join(notable)}; otherwise the defaults" if notable else "the defaults"


def _card_words(setup: Setup) -> str:
    sources = [*setup.cards.sources, *setup.cards.changes]
    table = "The shipped table" if setup.game.cards_file else "The game's own table"
    origin = f"{table}, changed by {joined(sources)}." if sources else f"{table}."
    none = "No card in play holds assumed values." if any(column.assumed for column in setup.game.columns) else ""
    return f"{origin} {assumption_words(setup.game, setup.cards_in_play(), 'cards in play') or none}".strip()


def versions() -> dict[str, str | None]:
    """Of the packages that games and figures depend on."""
    return {name: _version(name) for name in ("evenmatch", "numba", "numpy", "scipy", "pandas")}


@cache
def _version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def pool_basis_dict(setup: Setup) -> dict[str, Any]:
    return basis_dict(_with_every_card(setup)) | {"lists": []}


def pool_basis_table(setup: Setup, lists: str, *more: tuple[str, str]) -> Table:
    """For a study of the whole game. `lists` says which were played."""
    return basis_table(_with_every_card(setup), *more, lists=lists)


def _with_every_card(setup: Setup) -> Setup:
    everything = tuple(setup.cards.table)
    return replace(setup, lineups=tuple(Lineup(each.source, each.side, everything) for each in setup.lineups))
