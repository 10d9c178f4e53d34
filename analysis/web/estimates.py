"""The win rate after an edit of the cards, as work whose outcome narrows while it runs."""

from typing import Any

from analysis.display.wording import change_words, counted, interval_of, rate_of
from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match
from analysis.experiments.narrowing import for_its_holder, in_the_match
from analysis.specs.setup import Setup
from analysis.web.jobs import Job
from simcore.contract.cards import Card


def estimate(before: Setup, after: Setup, card: Card | None, job: Job, context: RunContext) -> Any:
    """`card` is the one that was edited, if there is only one."""
    compiled_match(after, context)
    word, lists = after.game.list_word, " against ".join(each.source.name for each in after.lineups)
    old = card and before.cards.table.with_id(card.id)
    if card and old and all(each.id != card.id for each in after.cards_in_play()):
        idle = f"Neither {word} of this match has {card.name}."
        job.outcome = {"headline": idle, "detail": "", "games": 0}
        for gain, games in for_its_holder(before, after, card, context):
            headline = f"The edit is worth {change_words(gain)} to a random {word} that has {card.name}."
            job.outcome = {"headline": headline, "detail": f"{idle} From {counted(games, 'game')}.", "games": games}
        return job.outcome
    for each in in_the_match(before, after, context):
        share, games = each.share, each.row()["games"]
        rate, bots = f"{rate_of(share)} ({interval_of(share)})", f"between {after.policies[0]} bots"
        job.outcome = {
            "headline": f"{after.titles[0]} wins {rate}: {change_words(each.difference)}.",
            "detail": f"It was {rate_of(each.before().share)}. From {counted(games, 'game')} of {lists}, {bots}.",
            "games": games,
            "rate": share and [share.low, share.rate, share.high],
        }
    return job.outcome
