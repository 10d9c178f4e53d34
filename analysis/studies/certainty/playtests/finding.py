"""Real games against the simulation, in words, figures and a plot."""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np

from analysis.display import charts
from analysis.display.document import Block, Document, Lead, Table
from analysis.display.wording import counted, interval_of, joined, percent, round_percent, some_of
from analysis.experiments.meetings import Pair
from analysis.findings.basis import basis_dict, basis_table
from analysis.findings.finding import Finding, Headline
from analysis.specs.options import TOLERANCE
from analysis.specs.setup import Setup
from analysis.stats.agreement import FALSE_ALARMS, Observation, games_to_tell
from analysis.stats.intervals import CONFIDENCE, Share, wilson
from analysis.stats.rows import share_dict
from analysis.studies.certainty.playtests.models import NO_WINNER, Fit, RealGame, win_rate_of

if TYPE_CHECKING:
    import pandas as pd

_MODELS_SHOWN = 12
_MUCH_LIKELIER = 10
_GAP_WORTH_TELLING = 0.1


def _share(games: Sequence[Observation]) -> Share | None:
    wins, losses = (sum(each.result == side for each in games) for side in range(2))
    return wilson(wins, wins + losses, CONFIDENCE)


class PlaytestsFinding(Finding):
    kinds = ("win-rates",)

    def __init__(self, setup: Setup, pairs: Sequence[Pair], log: Sequence[RealGame], fits: Sequence[Fit]) -> None:
        """The first fit is under the rules in force."""
        self._setup, self._pairs, self._log, self._main = setup, pairs, log, fits[0]
        self._fits = sorted(fits, key=lambda each: -each.agreement.log_likelihood)
        self._share, own = _share(self._main.observations), self._main.model.setup
        is_one_side = own.game.side_names or len(pairs) == 1
        self._who = own.titles[0] if is_one_side else f"the {own.game.list_word} that is named first"

    def _figures(self, name: str, games: Sequence[Observation]) -> dict[str, Any]:
        timed = [each for each in games if each.turns is not None]
        return {
            "name": name,
            "games": len(games),
            **share_dict(_share(games)),
            "draws": sum(each.result == NO_WINNER for each in games),
            "timeouts": 0,
            "simulated_win_rate": win_rate_of(games),
            "mean_turns": fmean(each.turns or 0 for each in timed) if timed else None,
            "simulated_mean_turns": fmean(float(each.lengths.mean()) for each in timed or games),
        }

    def _rows(self) -> list[dict[str, Any]]:
        games = list(zip(self._log, self._main.observations, strict=True))
        return [
            self._figures(
                " against ".join(each.source.name for each in pair) or self._setup.game.title,
                [observation for game, observation in games if game.pair == place],
            )
            for place, pair in enumerate(self._pairs)
        ]

    def _model_rows(self) -> list[dict[str, Any]]:
        best = self._fits[0].agreement.log_likelihood
        return [
            {
                "name": self._name(each),
                "rule": each.model.rule or None,
                "policy": each.model.bots,
                "in_force": each is self._main,
                "simulated_win_rate": each.win_rate,
                "simulated_mean_turns": self._figures("", each.observations)["simulated_mean_turns"],
                "consistent": each.agreement.is_consistent,
                "p_value": each.agreement.p_value,
                "likelihood": float(np.exp(each.agreement.log_likelihood - best)),
            }
            for each in self._fits
        ]

    @cached_property
    def models(self) -> "pd.DataFrame":
        """A row for each reading of the rules and each bot. `likelihood` is as a share of the best one's."""
        import pandas as pd

        return pd.DataFrame(self._model_rows())

    def frames(self) -> dict[str, "pd.DataFrame"]:
        return {"frame": self.frame, "models": self.models}

    def _name(self, fit: Fit) -> str:
        return f"{fit.model.rule or 'the rules in force'}, with {fit.model.bots} bots"

    def to_dict(self) -> dict[str, Any]:
        found, rival = self._main.agreement, self._rival()
        return {
            **basis_dict(self._setup),
            "lists": list(dict.fromkeys(each.source.name for each in self._setup.lineups)),
            "finding": self.sentence(),
            "consistent": found.is_consistent,
            "p_value": found.p_value,
            "results_p_value": found.results_p_value,
            "lengths_p_value": found.lengths_p_value,
            "false_alarm_rate": FALSE_ALARMS,
            "all": self._figures("all", self._main.observations),
            "rows": self._rows(),
            "models": self._model_rows(),
            "best_fit": self._name(self._fits[0]),
            "more_games": rival and {"to_rule_out": self._name(rival[0]), "games": rival[1]},
        }

    def sentence(self) -> str:
        found, figures = self._main.agreement, self._figures("", self._main.observations)
        games = f"The {counted(len(self._log), 'real game')} {'agrees' if len(self._log) == 1 else 'agree'}"
        if not found.is_consistent:
            games = f"The {counted(len(self._log), 'real game')} {'does' if len(self._log) == 1 else 'do'} not agree"
        share, simulated = self._share, self._main.win_rate
        facts = [f"{self._who} won {share.successes} of {share.trials}"] if share else ["none was decided"]
        facts += [f"where it wins {percent(simulated, 0)} in the simulation"] if share and simulated is not None else []
        lengths = (
            f" They lasted {figures['mean_turns']:.0f} turns on average, and the simulated ones "
            f"{figures['simulated_mean_turns']:.0f}."
            if figures["mean_turns"]
            else ""
        )
        return f"{games} with the simulation: {', '.join(facts)}.{lengths}"

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._figures("", self._main.observations))

    def _cause_words(self) -> str:
        found = self._main.agreement
        if found.is_consistent:
            return ""
        if found.lengths_p_value is not None and found.lengths_p_value < found.results_p_value:
            others = " Who won is no surprise." if found.results_p_value > FALSE_ALARMS else ""
            return f"The lengths differ most.{others} Check that you count turns as a replay does."
        return (
            "The results differ most."
            if len(self._pairs) == 1
            else "The results differ most, in all or for some pairs."
        )

    def _best_fit_words(self) -> str:
        best, fitting = self._fits[0], [each for each in self._fits if each.agreement.is_consistent]
        if len(self._fits) == 1:
            return ""
        if not fitting:
            return (
                "No other reading of the rules, and no other bot, fits either. The card values may differ from yours."
            )
        means = f" ({best.model.means})" if best.model.means else ""
        odds = best.agreement.log_likelihood - self._main.agreement.log_likelihood
        count = f"Of the {len(self._fits)} readings and bots that were tried, {len(fitting)} could have given them."
        if self._main.agreement.is_consistent and odds < np.log(_MUCH_LIKELIER):
            return f"Nothing fits these games clearly better than the rules in force. {count}"
        return f"The best fit to these games is {self._name(best)}{means}. {count}"

    def _rival(self) -> tuple[Fit, int] | None:
        """Of those that still fit, the quickest to rule out if the best is true, and the games that it needs."""
        best = self._fits[0].win_rate
        needs = [
            (each, needed)
            for each in self._fits[1:]
            if each.agreement.is_consistent and best is not None and each.win_rate is not None
            if abs(each.win_rate - best) > _GAP_WORTH_TELLING and (needed := games_to_tell(each.win_rate, best))
        ]
        rival = min(needs, key=lambda each: each[1], default=None)
        return rival and (rival[0], max(len(self._log) // 2 + 1, rival[1] - len(self._log)))

    def _limits(self) -> list[Block]:
        if self._share is None:
            return []
        needed = games_to_tell(0.5, 0.5 + TOLERANCE) or 0
        words = [f"These games show only that {self._who} wins from {interval_of(self._share)} of real games."]
        if self._share.trials < needed:
            words.append(f"It takes about {round(needed, -1):,} to tell 50% from {round_percent(0.5 + TOLERANCE)}.")
        if rival := self._rival():
            words.append(f"About {rival[1]:,} more could rule out {self._name(rival[0])}.")
        victory = [each for each in self._fits if each.model.means and each.model.bots == self._main.model.bots]
        if ruled_out := [each.model.rule for each in victory if not each.agreement.is_consistent]:
            words.append(f"With {self._main.model.bots} bots, they already rule out {some_of(ruled_out)}.")
        return [Lead(" ".join(words))]

    def document(self) -> Document:
        def rate(value: float | None) -> str:
            return "-" if value is None else percent(value, 0)

        def turns(value: float | None) -> str:
            return "-" if value is None else f"{value:.0f}"

        pairs = [
            (
                row["name"],
                f"{row['games']:,}",
                rate(row["win_rate"]),
                f"{rate(row['low'])} to {rate(row['high'])}",
                rate(row["simulated_win_rate"]),
                turns(row["mean_turns"]),
                turns(row["simulated_mean_turns"]),
            )
            for row in self._rows()
        ]
        models = [
            (
                row["name"],
                rate(row["simulated_win_rate"]),
                turns(row["simulated_mean_turns"]),
                f"{row['likelihood']:.2f}",
                "fits" if row["consistent"] else "ruled out",
            )
            for place, row in enumerate(self._model_rows())
            if place < _MODELS_SHOWN or row["in_force"]
        ]
        headers = ("Match", "Games", "First side won", "Interval", "Simulated", "Turns", "Simulated turns")
        test = f"At most {round_percent(FALSE_ALARMS)} of logs that the simulation itself played would fail it."
        return [
            *map(Lead, filter(None, (self.sentence(), self._cause_words(), self._best_fit_words()))),
            *self._limits(),
            Table("Each match", headers, pairs, range(1, len(headers))),
            Table(
                "The readings and bots that fit best. A likelihood is relative to the best of them",
                ("", "Win rate", "Turns", "Likelihood", ""),
                models,
                (1, 2, 3),
            ),
            basis_table(self._setup, ("Test", test), lists=joined(self.to_dict()["lists"])),
        ]

    def _chart(self, kind: str) -> charts.Chart:
        marks = [charts.rate_mark("The real games", self._share, 0)]
        shown = [self._main, *(each for each in self._fits[: _MODELS_SHOWN // 2] if each is not self._main)]
        marks += (
            charts.Mark(self._name(each), None, percent(rate, 0), rate, rate, rate)
            for each in shown
            if (rate := each.win_rate) is not None
        )
        return charts.Rates(self.sentence(), f"Share of decided games won by {self._who}", marks, None)
