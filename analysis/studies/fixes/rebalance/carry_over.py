"""Tries patches where they were not made: with stronger players, and with the other shipped lists."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match
from analysis.experiments.field import legal_shipped
from analysis.experiments.stronger import games_to_check, with_stronger
from analysis.experiments.trials import Comparison
from analysis.specs.setup import Setup
from analysis.studies.fixes.rebalance.patches import Patch, patched_rules, touched, with_patch
from analysis.studies.fixes.rebalance.search import before_and_after
from simcore.errors import succeeds

_STRONGER_SHARE = 0.25
"""Of the search's budget."""
_FEWEST_STRONGER_GAMES = 10
_SHARE_FOR_LISTS = 4


def with_stronger_policy(
    setup: Setup, patches: Sequence[Patch], budget: int, most_games: int, context: RunContext
) -> list[Comparison]:
    """Unpatched, and then with each patch. All are named after the policy."""
    stronger = with_stronger(setup)
    games = games_to_check(stronger, budget * setup.effort * _STRONGER_SHARE, budget) // (len(patches) + 1)
    games = min(most_games, max(_FEWEST_STRONGER_GAMES, games))
    compiled_match(stronger, context)
    with context.progress.track("Checking with stronger players", games * (len(patches) + 1)) as shown:
        return before_and_after(
            " and ".join(dict.fromkeys(stronger.policies)), stronger, patches, games, context, shown
        )


def with_other_lists(
    setup: Setup, patches: Sequence[Patch], most_games: int, context: RunContext
) -> list[tuple[set[str], list[Comparison]]]:
    """The same for each other pair of shipped lists that holds a patched card, with the ids of its cards."""
    changed = {card for patch in patches for card in touched(patch)}
    has_rules = any(map(patched_rules, patches))
    pairs = [each for each in _other_pairs(setup) if has_rules or changed & {card.id for card in each.cards_in_play()}]
    pairs = [each for each in pairs if all(succeeds(with_patch, each, patch) for patch in patches)]
    games = max(min(most_games, 1000), most_games // _SHARE_FOR_LISTS)
    with context.progress.track("Checking other lists", games * len(pairs) * (len(patches) + 1)) as shown:
        return [
            (
                {card.id for card in each.cards_in_play()},
                before_and_after(" v ".join(each.list_arguments), each, patches, games, context, shown),
            )
            for each in pairs
        ]


def _other_pairs(setup: Setup) -> Iterator[Setup]:
    in_play = {lineup.source.origin for lineup in setup.lineups}
    for first, second in combinations(sorted(legal_shipped(setup), key=lambda lineup: lineup.side or 0), 2):
        if first.side != 1 and second.side != 0 and {first.source.origin, second.source.origin} != in_play:
            yield setup.with_lineups(first, second)
