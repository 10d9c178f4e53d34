"""Which card should go, with this hand and this much energy?"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analysis.display import charts
from analysis.display.document import Document, Lead
from analysis.display.progress import Progress
from analysis.display.wording import joined, rate_of
from analysis.files.list_entries import read_entry
from analysis.stats.paired import mean_points
from analysis.studies.compare import comparison_table
from analysis.studies.field import Field
from analysis.studies.result import Result
from analysis.studies.running import Machine
from analysis.studies.setup import Number, whole_option
from analysis.studies.trials import FIRST_SEARCH_GAME, Comparison, Variant, games_a_row, lopsided_warning, run_trial
from simcore.contract.cards import Card, CardTable
from simcore.errors import InputError, Problems, quoted, unknown
from simcore.players.energy import EnergyChoices

_SECONDS_A_ROW = 6
_SCOUTING_SHARE = 3
"""The games that pick the best choice are this many times fewer than those that measure it."""
NONE = "none"


def rank_position(
    against: Field,
    choices: EnergyChoices,
    texts: Sequence[str],
    energy: Number | None,
    games: Number | None,
    machine: Machine,
    out: str | Path | None,
) -> "PositionResult":
    if not texts or energy is None:
        raise InputError("give --hand and --energy together: the cards in hand, and the Energy cards before the choice")
    deck = choices.spendable(against.own)
    hand = _read_hand(texts, deck, against.name)
    amount, count = (
        whole_option("energy", energy, 0, len(deck) - len(hand)),
        games_a_row(against.base, games, _SECONDS_A_ROW),
    )
    path = PositionResult.destination(out, against.base.files)
    player, packs = against.base.players[0], against.packs()
    player = player.with_weights(choices.reaching(player.weights[against.seats[0].side], amount))

    def variant(choice: Card | None) -> Variant:
        staged = [
            choices.staged(packed, against.own, seat.side, hand, amount, choice)
            for seat, packed in zip(against.seats, packs, strict=True)
        ]
        return against.variant(player=player, packs=staged)

    variants = {NONE: variant(None)} | {f"{card.id} {card.name}": variant(card) for card in hand}
    scouting = range(FIRST_SEARCH_GAME, FIRST_SEARCH_GAME + -(-count // _SCOUTING_SHARE))
    total = len(variants) * (count + len(scouting))
    with (
        machine.playing(against.setup(), total, against.everyone()),
        Progress("Trying the choices", machine.progress, total) as shown,
    ):
        scouted = dict(zip(variants, run_trial(list(variants.values()), scouting, machine, shown), strict=True))
        order = sorted(variants, key=lambda name: -mean_points(scouted[name].variant))
        results = run_trial([variants[name] for name in order], range(count), machine, shown)
    if not results[0].counts.any():
        raise InputError(
            f"none of {count:,} games came to {amount} Energy with those cards still in the hand or the deck"
        )
    rows = [
        Comparison(name, pairs, (len(order) - 1) * bool(place))
        for place, (name, pairs) in enumerate(zip(order, results, strict=True))
    ]
    return PositionResult(against, hand, amount, count, rows).written_to(path)


def _read_hand(texts: Sequence[str], deck: Sequence[Card], deck_name: str) -> list[Card]:
    """Each text is one card, or several with commas between."""
    table, problems, hand = CardTable(deck), Problems(), list[Card]()
    for text in (" ".join(each.split()) for each in texts):
        is_one = table.matching(read_entry("--hand", text, table).text)
        for part in filter(None, [text] if is_one else map(str.strip, re.split("[,;]", text))):
            with problems.at(f"--hand {quoted(part)}"):
                entry = read_entry("--hand", part, table)
                if not table.matching(entry.text):
                    raise unknown(f"card of {deck_name}:", entry.text, table.spellings(), listed=False)
                hand += [table.find(entry.text)] * entry.copies
    held, owned = (Counter(card.id for card in cards) for cards in (hand, deck))
    problems += (
        f"--hand: {held[card]} of {table.find(card).name}, and {deck_name} has {owned[card]}" for card in held - owned
    )
    problems += ["--hand: names no card"] * (not hand and not problems)
    problems.raise_any()
    return hand


class PositionResult(Result):
    kinds = ("win-rates",)

    def __init__(
        self, against: Field, hand: Sequence[Card], energy: int, games: int, rows: Sequence[Comparison]
    ) -> None:
        """The first row was the best on other games, and is the baseline."""
        self._against, self._hand, self._energy, self._games, self._pick = against, hand, energy, games, rows[0]
        self._choices = sorted(rows, key=lambda each: -each.gain)

    def to_dict(self) -> dict[str, Any]:
        position = {"hand": [card.id for card in self._hand], "energy": self._energy}
        return {
            **self._against.basis_dict(),
            **position,
            "finding": self._finding(),
            "rows": [each.row() for each in self._choices],
        }

    def _finding(self) -> str:
        best = next((each for each in self._choices if each.difference and each.difference.low > 0), self._pick)
        close = [
            each.name
            for each in self._choices
            if each is not best and not (each.difference and each.difference.high < 0)
        ]
        deed = "Energize nothing" if best.name == NONE else f"Energize {best.name}"
        doubt = f" It is not clearly better than {joined(close)}." * (bool(close) and best is self._pick)
        return f"{deed}: {self._against.name} then wins {rate_of(best.share)} against {self._against.words()}.{doubt}"

    def document(self) -> Document:
        table = comparison_table(f"With {self._energy} Energy, against {self._pick.name}", "Energize", self._choices)
        reached = (
            f"{self._pick.row()['games']:,} of {self._games:,} games came to that Energy with the hand's "
            "cards at hand or in the deck. The rest of the table is as each had it"
        )
        return [
            Lead(self._finding()),
            *lopsided_warning(self._pick.share),
            table,
            self._against.basis_table(("Positions", reached)),
        ]

    def _chart(self, kind: str) -> charts.Chart:
        marks = [charts.rate_mark(each.name, each.share, self._against.side) for each in self._choices]
        return charts.Rates(self._finding(), f"Win rate of {self._against.name}, by the card energized", marks, None)
