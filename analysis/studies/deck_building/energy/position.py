"""Which card should go, with this hand and this much energy?"""

import re
from collections import Counter
from collections.abc import Sequence

from analysis.display.progress import Progress
from analysis.execution.context import RunContext
from analysis.experiments.field import Field
from analysis.experiments.trials import FIRST_SEARCH_GAME, Comparison, Variant, games_a_row, run_trial
from analysis.files.lists.counts import read_line
from analysis.specs.option_kinds import whole_option
from analysis.stats.paired import mean_points
from analysis.studies.deck_building.energy.position_finding import NONE, PositionFinding
from simcore.contract.cards import Card, CardTable
from simcore.contract.game import Game
from simcore.errors import InputError, Problems, quoted, unknown
from simcore.players.energy import EnergyChoices

_SECONDS_A_ROW = 6
_SCOUTING_SHARE = 3
"""The games that pick the best choice are this many times fewer than those that measure it."""


class PositionExperiment:
    def __init__(
        self, against: Field, choices: EnergyChoices, hand: Sequence[str], energy: int, games: int | None
    ) -> None:
        deck = choices.spendable(against.own)
        self._against, self._choices = against, choices
        self._hand = _read_hand(against.base.game, hand, deck, against.name)
        self._energy = whole_option("energy", energy, 0, len(deck) - len(self._hand))
        self._games, self._packs = games_a_row(against.base, games, _SECONDS_A_ROW), against.packs()
        self._variants = {NONE: self._variant(None)} | {
            f"{card.id} {card.name}": self._variant(card) for card in self._hand
        }
        self._scouting = range(FIRST_SEARCH_GAME, FIRST_SEARCH_GAME + -(-self._games // _SCOUTING_SHARE))
        self.total_games = len(self._variants) * (self._games + len(self._scouting))

    def _variant(self, choice: Card | None) -> Variant:
        against, player = self._against, self._against.base.players[0]
        player = player.with_weights(self._choices.reaching(player.weights[against.side], self._energy))
        staged = [
            self._choices.staged(packed, against.own, seat.side, self._hand, self._energy, choice)
            for seat, packed in zip(against.seats, self._packs, strict=True)
        ]
        return against.variant(player=player, packs=staged)

    def run(self, context: RunContext) -> PositionFinding:
        names = list(self._variants)
        with context.progress.track("Trying the choices", self.total_games) as shown:
            scouted = run_trial(list(self._variants.values()), self._scouting, context, shown)
            scores = {name: mean_points(pairs.variant) for name, pairs in zip(names, scouted, strict=True)}
            rows = self._measured(
                sorted(names, key=scores.__getitem__, reverse=True), range(self._games), context, shown
            )
        if any(each.difference and each.difference.low > 0 for each in rows):
            # These games have picked another choice, so they cannot also measure it.
            names = [each.name for each in sorted(rows, key=lambda each: each.gain, reverse=True)]
            with context.progress.track("Measuring a better choice", len(names) * self._games) as shown:
                rows = self._measured(names, range(self._games, 2 * self._games), context, shown)
        return PositionFinding(self._against, self._hand, self._energy, self._games, rows)

    def _measured(self, names: Sequence[str], games: range, context: RunContext, shown: Progress) -> list[Comparison]:
        """Each against the first."""
        results = run_trial([self._variants[name] for name in names], games, context, shown)
        if not results[0].counts.any():
            raise InputError(
                f"none of {self._games:,} games came to {self._energy} Energy "
                "with those cards still in the hand or the deck"
            )
        return [
            Comparison(name, pairs, len(names) - 1 if place else 0)
            for place, (name, pairs) in enumerate(zip(names, results, strict=True))
        ]


def _read_hand(game: Game, texts: Sequence[str], deck: Sequence[Card], deck_name: str) -> list[Card]:
    """Each text is one card, or several with commas between."""
    table, problems, hand = CardTable(deck), Problems(), list[Card]()
    for text in (" ".join(each.split()) for each in texts):
        is_one = read_line(game, "--hand", text, table).names_a_card
        for part in filter(None, [text] if is_one else map(str.strip, re.split("[,;]", text))):
            with problems.at(f"--hand {quoted(part)}"):
                entry = read_line(game, "--hand", part, table).entry
                if not game.cards_called(entry.text, table):
                    raise unknown(f"card of {deck_name}:", entry.text, table.spellings(), listed=False)
                hand += game.cards_on(entry, table) * entry.copies
    held, owned = (Counter(card.id for card in cards) for cards in (hand, deck))
    problems += (
        f"--hand: {held[card]} of {table.find(card).name}, and {deck_name} has {owned[card]}" for card in held - owned
    )
    if not hand and not problems:
        problems.append("--hand: names no card")
    problems.raise_any()
    return hand
