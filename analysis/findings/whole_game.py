"""The best lists and their bounds, in words and figures. Several studies report them."""

from collections.abc import Sequence
from typing import Any

from analysis.display.wording import counted, percent, rate_of
from analysis.experiments.whole_game.best_lists import BestLists
from analysis.experiments.whole_game.meta import Meta
from analysis.findings.figures import draw_words
from analysis.specs.setup import SEATS, Setup
from analysis.stats.balance import Balance
from analysis.stats.intervals import CONFIDENCE, wilson
from analysis.stats.paired import over_lists
from analysis.stats.rows import outcome_row
from analysis.stats.tally import WINS
from simcore.contract.cards import Lineup
from simcore.contract.status import Outcome


def named_lists(best: BestLists) -> list[tuple[str, int, Lineup, float]]:
    """Each list of the equilibrium, with a name of its own, its side and its share."""
    sides: Sequence[str] = ["best"] if best.is_mirror else best.setup.game.side_names or SEATS
    return [
        (f"{sides[side]}-{number}", side, lineup, share)
        for side in range(len(sides))
        for number, (lineup, share) in enumerate(best.mixes[side], 1)
    ]


def bounds_dict(best: BestLists) -> dict[str, Any]:
    return {"at_least": best.bounds[0], "at_most": best.bounds[1], "settled": best.is_settled}


def best_row(name: str, meta: Meta) -> dict[str, Any]:
    balance, favoured = meta.verdict
    figures = outcome_row(name, meta.best.counts, CONFIDENCE) | bounds_dict(meta.best)
    return figures | {"verdict": balance.value, "favoured": favoured}


def row_over_lists(name: str, counts: Any) -> dict[str, Any]:
    """From the counts of each of many random pairs. Its interval allows for the luck of drawing them."""
    rate = over_lists(counts, None, CONFIDENCE)
    interval = {"low": rate.low, "high": rate.high} if rate else {}
    return outcome_row(name, counts.sum(axis=0), CONFIDENCE) | interval | {"pairs": len(counts)}


def rate_words(row: dict[str, Any]) -> str:
    if row["win_rate"] is None:
        return "no decided game"
    return f"{percent(row['win_rate'])} ({percent(row['low'])} to {percent(row['high'])})"


def bounds_words(best: BestLists, more: str) -> str:
    """`more` is the option that would make the search longer."""
    (low, high), word = best.bounds, best.setup.game.list_word
    if best.is_mirror:
        words = f"The best answer that was found to this mix of {word}s wins at most {percent(high, 0)} against it."
    else:
        first, second = best.setup.titles
        words = (
            f"The bounds come from a last search for counter-{word}s. {second}'s best one holds {first} to as little "
            f"as {percent(low, 0)}, and {first}'s best one takes {first} to at most {percent(high, 0)}. "
            f"For {second}, that is {percent(1 - high, 0)} to {percent(1 - low, 0)}."
        )
    if best.is_settled:
        return f"{words} So the search has settled, though a longer one could still find better {word}s."
    cause = "has not settled" if best.could_settle else "was too short to settle"
    return f"{words} The search {cause}, so try a larger {more}."


def head_start_facts(*searches: Meta) -> list[tuple[str, str]]:
    """For the table of what a result rests on."""
    if not any(each.best.had_a_head_start for each in searches):
        return []
    word = searches[0].best.setup.game.list_word
    return [("Head start", f"It started from the {word}s that a long search found for the shipped cards")]


def verdict_words(meta: Meta) -> str:
    """To follow "with the best lists"."""
    (balance, favoured), best = meta.verdict, meta.best
    if balance == Balance.STALLS:
        return "the game stalls"
    if best.is_mirror:
        return _faction_words(meta, balance, favoured)
    wins = [int(best.counts[outcome]) for outcome in WINS]
    side = int(wins[1] > wins[0])
    share = wilson(wins[side], sum(wins), CONFIDENCE)
    # The interval of the games alone would hide the larger doubt, which is about the lists.
    low, high = (percent(each, 0) for each in sorted(abs(side - bound) for bound in best.bounds))
    games = counted(share.trials if share else 0, "decided game")
    rate = f"wins {rate_of(share)} of {games}, and its bounds are {low} to {high}"
    if favoured:
        return f"{best.setup.titles[side]} is overpowered: it {rate}"
    is_ahead = min(abs(side - bound) for bound in best.bounds) > 0.5
    if balance != Balance.BALANCED and (is_ahead or (share and share.low > 0.5 + meta.tolerance)):
        return f"{best.setup.titles[side]} leads, but the search cannot yet say that it is overpowered: it {rate}"
    doubt = "it is too close to call" if best.is_settled else "the search cannot yet tell who is favoured"
    opening = "the two sides are even" if balance == Balance.BALANCED else doubt
    return f"{opening}: {best.setup.titles[side]} {rate}"


def verdict_with_draws(meta: Meta) -> str:
    """The same, to end a sentence."""
    return verdict_words(meta) + draw_words(int(meta.best.counts[Outcome.DRAW]), int(meta.best.counts.sum()))


def _faction_words(meta: Meta, balance: Balance, favoured: str | None) -> str:
    playable, top = meta.worth_playing, meta.archetypes[0]
    if favoured:
        share = sum(each.share for each in meta.archetypes if (each.faction or each.name) == favoured)
        return f"{favoured} dominates: it is played in {percent(share, 0)} of games, and no other is worth playing"
    factions = counted(len({each.faction for each in playable}), "faction")
    count = f"{counted(len(playable), 'archetype')} of {factions} {'is' if len(playable) == 1 else 'are'} worth playing"
    opening = "no faction dominates" if balance == Balance.BALANCED else "it is not sure whether a faction dominates"
    return f"{opening}: {count}, and the commonest is {top.name} ({percent(top.share, 0)})"


def players_words(setup: Setup) -> str:
    return f"between {setup.policies[0]} bots" if len(set(setup.policies)) == 1 else "between these two bots"
