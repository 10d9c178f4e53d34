"""The report's first screen: who is favoured in the whole game, what that rests on, and what to change."""

from collections.abc import Mapping, Sequence
from typing import Any

from analysis.findings.card_names import card_name
from analysis.specs.commands import command_for
from analysis.specs.setup import Setup
from simcore.registry import GAMES


def advice(setup: Setup, meta: Mapping[str, Any], ratings: Mapping[str, Any] | None) -> str:
    """From the JSON of those two studies."""
    command = (
        f"'{command_for('rebalance', setup, {})} --best-lists'"
        if setup.game.name in GAMES
        else "rebalance --best-lists"
    )
    patch = f" For a patch that makes the whole game fair, run {command}." if meta["verdict"] != "balanced" else ""
    if ratings is None:
        return patch.strip()
    if not (strong := ratings["too_strong"]):
        return f"No single card is shown to be too strong.{patch}"
    leader = setup.sides[(meta["best"]["win_rate"] or 0) < 0.5]
    held = {row["id"] for row in meta["in_every_best_list"] if row["side"] in (leader, None)}
    culprits = [card for card in strong if card in held and meta["verdict"] != "balanced"]
    row = next(row for row in ratings["rows"] if row["id"] == (culprits or strong)[0])
    name, word = card_name(setup, setup.cards.table.find(row["id"])), setup.game.list_word
    opening = (
        f"The card to change first is {name}, which all of the leading {word}s have"
        if culprits
        else f"The card that stands out most is {name}"
    )
    worth = f"{100 * row['rating']:.0f} points to its side's score, over {row['compared_with']}"
    return f"{opening}: one copy adds {worth}.{patch}"


def match_words(setup: Setup, verdict: str, robustness: Sequence[str]) -> str:
    return " ".join([f"One pair of {setup.game.list_word}s can tell another story.", verdict, *robustness[:1]])
