"""Tries patches where they were not made: with stronger players, and with the other shipped lists."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from analysis.display.progress import Progress
from analysis.studies.dials import Patch, touched
from analysis.studies.field import legal_shipped
from analysis.studies.patch_search import before_and_after
from analysis.studies.running import Machine
from analysis.studies.setup import Setup
from analysis.studies.stronger import with_search
from analysis.studies.trials import Comparison

_STRONGER_SHARE = 0.25
"""Of the search's budget."""
_FEWEST_STRONGER_GAMES = 10
_SHARE_FOR_LISTS = 4


def with_stronger_policy(
    setup: Setup, patches: Sequence[Patch], budget: int, most_games: int, machine: Machine
) -> list[Comparison]:
    """Unpatched, and then with each patch. All are named after the policy."""
    stronger = with_search(setup)
    games = int(budget * setup.effort * _STRONGER_SHARE / stronger.effort / (len(patches) + 1))
    games = min(most_games, max(_FEWEST_STRONGER_GAMES, games))
    machine.match(stronger)
    with Progress("Checking with a search", machine.progress, games * (len(patches) + 1)) as shown:
        return before_and_after(
            " and ".join(dict.fromkeys(stronger.policies)), stronger, patches, games, machine, shown
        )


def with_other_lists(
    setup: Setup, patches: Sequence[Patch], most_games: int, machine: Machine
) -> list[tuple[set[str], list[Comparison]]]:
    """The same for each other pair of shipped lists that holds a patched card, with the ids of its cards."""
    changed = {card for patch in patches for card in touched(patch)}
    pairs = [each for each in _other_pairs(setup) if changed & {card.id for card in each.cards_in_play()}]
    games = max(min(most_games, 1000), most_games // _SHARE_FOR_LISTS)
    with Progress("Checking other lists", machine.progress, games * len(pairs) * (len(patches) + 1)) as shown:
        return [
            (
                {card.id for card in each.cards_in_play()},
                before_and_after(" v ".join(each.list_arguments), each, patches, games, machine, shown),
            )
            for each in pairs
        ]


def _other_pairs(setup: Setup) -> Iterator[Setup]:
    in_play = {lineup.source.origin for lineup in setup.lineups}
    for first, second in combinations(sorted(legal_shipped(setup), key=lambda lineup: lineup.side or 0), 2):
        if first.side != 1 and second.side != 0 and {first.source.origin, second.source.origin} != in_play:
            yield setup.with_lineups(first, second)
