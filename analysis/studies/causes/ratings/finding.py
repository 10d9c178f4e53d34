"""The cards' ratings in words, figures and plots."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from statistics import median
from typing import Any

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Note, Paragraph, Table
from analysis.display.wording import change_words, counted, joined, percent, points_cell, some_of
from analysis.experiments.whole_game.ratings import Rating, Ratings
from analysis.findings.basis import pool_basis_dict, pool_basis_table, random_play_warning
from analysis.findings.card_names import card_name
from analysis.findings.finding import Finding
from analysis.stats.rows import difference_dict
from simcore.contract.cards import COST
from simcore.contract.game import Game
from simcore.contract.status import Outcome

_EXTREMES_SHOWN, _LABELLED = 10, 5
_LOPSIDED = 0.15
_STALLING = 0.10


def plots_for(game: Game) -> tuple[str, ...]:
    return ("extremes", *(["costs"] if any(column.name == COST for column in game.columns) else []), "classes")


class RatingsFinding(Finding):
    def __init__(self, ratings: Ratings) -> None:
        self._ratings, self._survey, self._setup = ratings, ratings.survey, ratings.survey.setup
        self._rated = [each for each in ratings.all if each.worth]
        self._has_prices = any(each.par for each in self._rated)
        self._labels = {
            each.card.id: label
            for label, some in (("too strong", ratings.too_strong), ("too weak", ratings.too_weak))
            for each in some
        } | {each.card.id: "never played" for each in ratings.all if each.never_played}

    @property
    def plots(self) -> tuple[str, ...]:
        return plots_for(self._setup.game)

    def _name(self, rating: Rating) -> str:
        return card_name(self._setup, rating.card)

    def _names(self, ratings: Sequence[Rating], most: int = 5) -> str:
        return some_of(list(map(self._name, ratings)), most)

    def _row(self, rating: Rating) -> dict[str, Any]:
        card, survey = rating.card, self._survey
        return {
            "id": card.id,
            "name": card.name,
            "class": card[self._setup.game.class_column],
            **({COST: card[COST]} if COST in card.values else {}),
            **difference_dict("rating", rating.worth),
            "compared_with": self._compared_with(rating),
            **({"usual_for_its_price": rating.par} if rating.par else {}),
            "set_size": rating.set_size,
            "in_random_lists": survey.in_random.if_known(card),
            "in_good_lists": survey.in_good.if_known(card),
            **difference_dict("swap", rating.swap),
            "never_played": rating.never_played,
            "verdict": self._labels.get(card.id),
        }

    def _compared_with(self, rating: Rating) -> str | None:
        if rating.is_over_its_shipped_self:
            return "its shipped version"
        return f"an ordinary {self._survey.builder.role_of(rating.card)}" if rating.worth else None

    def to_dict(self) -> dict[str, Any]:
        ratings = self._ratings
        pairs = [
            {
                "ids": [card.id for card in each.cards],
                "names": [card.name for card in each.cards],
                **difference_dict("extra", each.extra),
            }
            for each in ratings.synergies
            if each.extra.low > 0
        ]
        return {
            **pool_basis_dict(self._setup),
            "finding": self.sentence(),
            "tolerance": ratings.tolerance,
            "games": ratings.games,
            "rows": list(map(self._row, ratings.all)),
            "too_strong": [each.card.id for each in ratings.too_strong],
            "may_be_too_strong": [each.card.id for each in ratings.unconfirmed],
            "too_weak": [each.card.id for each in ratings.too_weak],
            "never_played": [each.card.id for each in ratings.all if each.never_played],
            "pairs": pairs,
            "unsettled": [each.card.id for each in self._unsettled()],
        }

    def sentence(self) -> str:
        strong = self._ratings.too_strong
        if not self._rated:
            return "No card can be rated, because none can take another's place."
        top = strong[0] if strong else self._rated[0]
        adds = f"{'one copy' if top.set_size > 1 else 'it'} adds {change_words(top.worth, signed=False)}"
        worth = f"{adds} to its side's score, over {self._compared_with(top)}"
        if not strong:
            return f"No card is shown to be too strong. The best is {self._name(top)}: {worth}."
        others = (
            f" {self._names(strong[1:], 4)} {'are' if strong[2:] else 'is'} too strong as well." if strong[1:] else ""
        )
        return f"{self._name(top)} is too strong: {worth}.{others}"

    def _unsettled(self) -> list[Rating]:
        """Those that could still be an ordinary card, and could as well be too strong."""
        tolerance, offered = self._ratings.tolerance, {card.id for card in self._survey.cards}

        def is_open(rating: Rating) -> bool:
            if rating.worth is None:
                return rating.card.id in offered and not self._survey.was_listed(rating.card)
            low, high = (rating.set_size * (end - rating.typical) for end in (rating.worth.low, rating.worth.high))
            return low <= 0 and high > tolerance

        return [each for each in self._ratings.all if is_open(each) and each.card.id not in self._labels]

    def _warnings(self) -> list[Block]:
        blocks, rounds = random_play_warning(self._setup), (self._survey.random, self._survey.good)
        if unsettled := self._unsettled():
            blocks.append(
                Lead(
                    f"This run could not settle whether {counted(len(unsettled), 'card')} may be too strong: "
                    f"{self._names(unsettled, 3)}. More --minutes would tell."
                )
            )
        counts = rounds[0].results.counts.sum(axis=0) + rounds[1].results.counts.sum(axis=0)
        if (timeouts := counts[Outcome.TIMEOUT] / counts.sum()) > _STALLING:
            blocks.append(
                Lead(f"The game stalls: {percent(timeouts, 0)} of games time out, so the ratings say little.")
            )
        elif not _LOPSIDED < (score := float(self._survey.random.results.scores.mean())) < 1 - _LOPSIDED:
            words = f"{self._setup.titles[0]} scores {percent(score, 0)} with random lists."
            blocks.append(Paragraph(f"{words} So lopsided a game makes every card seem to matter less."))
        return blocks

    def document(self) -> Document:
        ratings, blocks = self._ratings, [Lead(self.sentence()), *self._warnings()]
        if ratings.unconfirmed:
            names = self._names(ratings.unconfirmed)
            blocks.append(Paragraph(f"These may be too strong as well, but were not confirmed by a swap: {names}."))
        weak = f"{counted(len(ratings.too_weak), 'card')} never worth taking: {self._names(ratings.too_weak, 8)}"
        are = "There is" if len(ratings.too_weak) == 1 else "There are"
        blocks.append(Paragraph(f"{are} {weak}." if ratings.too_weak else "No card is clearly too weak to take."))
        if idle := [each for each in ratings.all if each.never_played]:
            words = "A person might find a use for such a card, so it is not counted as weak."
            blocks.append(
                Paragraph(f"The bot never played, or never used the effect of, {self._names(idle, 8)}. {words}")
            )
        if self._has_prices:
            words = "The deck rules give cards a price. So a card is called strong or weak beside others of its price"
            blocks.append(Paragraph(f"{words}, though its rating leaves the price out."))
        blocks += [Paragraph(self._pair_words())]
        if not any(each.has_learned or each.simulations for each in self._setup.players):
            words = "A card that this bot plays badly is rated too low. To see how well it plays, run ladder."
            blocks.append(Paragraph(words))
        if self._rated:
            best, worst = self._extremes()
            blocks += [self._table(title, some) for title, some in (("The best", best), ("The worst", worst)) if some]
            blocks.append(self._columns_note())
        if unrated := [each for each in ratings.all if not each.worth]:
            words = f"Not rated, as no list had them or nothing can replace them: {self._names(unrated, 8)}."
            hint = " To weigh the cards of a market, run impact." if self._setup.game.is_own else ""
            blocks.append(Note(words + hint))
        return [*blocks, self._basis()]

    def appendix(self) -> Document:
        return [self._table("Every card", self._rated)] if self._rated else []

    def _extremes(self) -> tuple[list[Rating], list[Rating]]:
        ranked = sorted(self._rated, key=lambda each: -each.of_a_set)
        shown = min(_EXTREMES_SHOWN, (len(ranked) + 1) // 2)
        best = [each for place, each in enumerate(ranked) if place < shown or each in self._ratings.too_strong]
        return best, [each for each in ranked[-_EXTREMES_SHOWN:] if each not in best]

    def _pair_words(self) -> str:
        found = [
            f"{joined([card_name(self._setup, card) for card in each.cards])}, by {change_words(each.extra, False)}"
            for each in self._ratings.synergies
            if each.extra.low > 0
        ]
        if not found:
            return "No two cards are shown to be worth more together than apart."
        return f"These are worth more together than apart: {'; '.join(found)}."

    def _table(self, title: str, ratings: Sequence[Rating]) -> Table:
        has_costs, has_sets = "costs" in self.plots, any(each.set_size > 1 for each in self._rated)
        rows = []
        for each in ratings:
            row = self._row(each)
            cost = ["" if row[COST] is None else str(row[COST])] if has_costs else []
            figures = [
                points_cell(row["rating"]),
                f"{points_cell(row['rating_low'])} to {points_cell(row['rating_high'])}",
                *([points_cell(each.par)] if self._has_prices else []),
                *([points_cell(each.of_a_set)] if has_sets else []),
                *(points_cell(row[key]) for key in ("in_good_lists", "swap")),
            ]
            rows.append((self._name(each), row["class"], *cost, *figures, row["verdict"] or ""))
        headers = ["Card", "Class", *(["Cost"] if has_costs else []), "Rating", "Interval"]
        headers += ["Usual for its price"] if self._has_prices else []
        headers += [*(["Full set"] if has_sets else []), "In good lists", "By swap", ""]
        return Table(
            f"{title}. A rating is in points of score, for one copy", headers, rows, range(2, len(headers) - 1)
        )

    def _columns_note(self) -> Note:
        word, words = self._setup.game.list_word, ["The rating is the figure to act on."]
        if any(each.set_size > 1 for each in self._rated):
            words.append(f'"Full set" is for as many copies as a {word} may have, up to three.')
            words.append("It decides which cards are shown as the best and the worst, and their order here.")
        words.append(
            f'"In good lists" is the rating from the better {word}s alone, and "By swap" is what swapping the card out '
            f"of fresh {word}s cost them. Both are rougher second opinions, and are blank where they were not measured."
        )
        if fixed := [each for each in self._rated if each.is_over_its_shipped_self]:
            words.append(f"Nothing can replace {self._names(fixed)}, so the rating is only what your changes add.")
        return Note(" ".join(words))

    def _basis(self) -> Table:
        rounds, word = (self._survey.random, self._survey.good), self._setup.game.list_word
        sizes = [f"{2 * len(each.results.scores):,}" for each in rounds]
        reach = [each.worth.high - each.worth.value for each in self._rated if each.worth]
        method = (
            "It is what one copy adds to its side's score, over an ordinary card that could take its place. "
            f"A draw counts half. A typical rating is known to within {100 * median(reach or [1]):.1f} points."
        )
        peers = "price" if self._has_prices else "class"
        bar = (
            f"A full set, of up to three copies, adds over {100 * self._ratings.tolerance:g} points more than one of "
            f"a typical card of its {peers}, and swapping it out of fresh lists confirms that."
        )
        lists = f"{sizes[0]} random {word}s and {sizes[1]} good ones, in {counted(self._ratings.games, 'game')} in all"
        return pool_basis_table(self._setup, lists, ("Rating", method), ("Too strong", bar))

    def _colour(self, rating: Rating) -> int | None:
        return {"too strong": 1, "too weak": 0}.get(self._labels.get(rating.card.id, ""))

    def _chart(self, kind: str) -> charts.Chart:
        keys, axis = (
            ("Never worth taking", "Too strong", "Not clearly out of line"),
            "What one copy adds to its side's score",
        )
        if kind == "extremes":
            shown = sorted(chain(*self._extremes()), key=self._rated.index)
            marks = [replace(charts.change_mark(self._name(e), e.worth), side=self._colour(e)) for e in shown]
            return charts.Changes(self.sentence(), f"The best and the worst cards: {axis.lower()}", marks, keys)
        column = COST if kind == "costs" else self._setup.game.class_column
        shown = [each for each in self._rated if each.card[column] is not None]
        values = dict.fromkeys(card[column] for card in self._setup.cards.table if card[column] is not None)
        order = sorted(values, key=lambda value: (isinstance(value, str), value)) if kind == "costs" else list(values)
        order = [value for value in order if any(each.card[column] == value for each in shown)]
        points = [
            charts.Point(order.index(each.card[column]), each.worth.value, self._colour(each), label)
            for place, each in enumerate(shown)
            for label in [self._name(each) if place < _LABELLED else ""]
            if each.worth
        ]
        title = f"Each card's rating, by its {'cost' if kind == 'costs' else 'class'}"
        return charts.Scatter(title, "Cost" if kind == "costs" else "", axis, list(map(str, order)), points, keys)
