"""Tries the stand-ins in play. A card with ordinary numbers may have an effect that is far from ordinary."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

from analysis.execution.context import RunContext
from analysis.execution.playing import seated
from analysis.experiments.trials import FIRST_SEARCH_GAME, of_match, run_trial
from analysis.specs.setup import Setup
from analysis.stats.intervals import CONFIDENCE
from analysis.stats.paired import HALVES
from analysis.studies.causes.impact.handicaps import Handicap, Matches, handicaps_of, swaps
from simcore.contract.cards import Card

_CANDIDATES = 5
_MOST_GAMES = 600
_FEWEST_CANDIDATES = 3
_USUAL_GAP = 0.05
"""In score, between a spare card and the middle one."""


def with_ordinary_stand_ins(
    matches: Matches, handicaps: list[Handicap], preferred: Sequence[Card], games: int, context: RunContext
) -> tuple[list[Handicap], list[Card]]:
    """The handicaps, and the cards that were passed over for them. The user's own stand-ins are not tried."""
    tried, passed_over = {card.id for card in preferred}, dict[str, Card]()
    while untried := next(
        (each for each in handicaps if each.stand_in_card and each.stand_in_card.id not in tried), None
    ):
        assert untried.stand_in_card
        tried.add(untried.stand_in_card.id)
        if _stands_out(matches.setups[0], untried, games, context):
            passed_over[untried.stand_in_card.id] = untried.stand_in_card
            handicaps = handicaps_of(matches, preferred, passed_over)
    used = {each.stand_in_card.id for each in handicaps if each.stand_in_card}
    return handicaps, [card for card in passed_over.values() if card.id not in used]


def _stands_out(setup: Setup, handicap: Handicap, games: int, context: RunContext) -> bool:
    """Its side does clearly better or worse with it than with the middle one of the next few candidates."""
    assert handicap.card and handicap.stand_in_card
    editor, side = setup.editor(), handicap.side
    others = [card for card in editor.stand_ins(setup.lineups[side]) if card.id != handicap.stand_in_card.id]
    found = swaps(setup, editor, side, handicap.card, [handicap.stand_in_card, *others])
    matches = [seated(swapped) for _, swapped in islice(found, _CANDIDATES)]
    if len(matches) < _FEWEST_CANDIDATES:
        return False
    numbers = range(FIRST_SEARCH_GAME, FIRST_SEARCH_GAME + min(games, _MOST_GAMES))
    with context.progress.track(f"Trying {handicap.stand_in} as a stand-in", len(matches) * len(numbers)) as shown:
        results = run_trial([partial(of_match, match, side) for match in matches], numbers, context, shown)
    middle = sorted(results, key=lambda pairs: pairs.variant @ HALVES)[len(results) // 2]
    gap = middle.score_difference(CONFIDENCE, HALVES)
    return gap is not None and (gap.low > _USUAL_GAP or gap.high < -_USUAL_GAP)
