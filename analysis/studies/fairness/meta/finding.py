"""The whole game's verdict in words, tables and plots."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.display import charts
from analysis.display.document import Block, Document, Drawing, Lead, Note, Paragraph, Table
from analysis.display.wording import counted, fair_band, joined, percent
from analysis.experiments.whole_game.meta import Meta
from analysis.experiments.whole_game.pool import differs_only_by_seat
from analysis.files.output import explaining_failure, whole_file
from analysis.findings.basis import pool_basis_dict, pool_basis_table, random_play_warning
from analysis.findings.card_names import card_name
from analysis.findings.finding import USUAL_SUFFIXES, Finding, Headline
from analysis.findings.whole_game import (
    best_row,
    bounds_words,
    head_start_facts,
    players_words,
    rate_words,
    verdict_with_draws,
)
from analysis.studies.fairness.meta import figures
from simcore.contract.rules import RuleOption
from simcore.errors import warn

if TYPE_CHECKING:
    import pandas as pd

_ARCHETYPES_SHOWN, _STAPLES_NAMED = 8, 8


class MetaFinding(Finding):
    kinds = ("win-rates", "archetypes", "matchups")

    def __init__(self, meta: Meta, games: int) -> None:
        self._meta, self._games, self._setup = meta, games, meta.best.setup
        self._is_mirror, self._word = meta.best.is_mirror, meta.best.setup.game.list_word
        self._casual, self._best = figures.casual_row(meta), best_row("best", meta)
        self._archetypes = [figures.archetype_row(meta, each) for each in meta.archetypes]
        self._factions, self._rules = figures.faction_rows(meta), figures.rule_rows(meta)

    def _rows(self) -> list[dict[str, Any]]:
        return [self._casual, self._best]

    @cached_property
    def archetypes(self) -> "pd.DataFrame":
        """A row for each group of like lists, with its share of the games and its best list."""
        import pandas as pd

        return pd.DataFrame(self._archetypes)

    def frames(self) -> dict[str, "pd.DataFrame"]:
        return {"frame": self.frame, "archetypes": self.archetypes}

    def to_dict(self) -> dict[str, Any]:
        return {
            **pool_basis_dict(self._setup),
            "finding": self.sentence(),
            **{key: self._best[key] for key in ("verdict", "favoured")},
            "tolerance": self._meta.tolerance,
            "casual": self._casual,
            "best": self._best,
            "lists": figures.list_rows(self._meta),
            "archetypes": self._archetypes,
            "worth_playing": len(self._meta.worth_playing),
            "matchups": figures.duel_rows(self._meta),
            "in_every_best_list": figures.staple_rows(self._meta),
            "factions": self._factions,
            "other_rules": self._rules,
            "rests_on": self._rests_on() or None,
            "rounds": list(self._meta.best.values),
            "head_start": self._meta.best.had_a_head_start,
            "games": self._games,
        }

    def sentence(self) -> str:
        return f"With the best {self._word}s found, {players_words(self._setup)}, {verdict_with_draws(self._meta)}."

    def headline(self) -> Headline:
        return Headline.of(self.sentence(), self._best)

    def _casual_words(self) -> str:
        opening = f"With casual {self._word}s, which are picked at random"
        if self._is_mirror and (rated := sorted((r for r in self._factions if r["casual"]), key=lambda r: r["casual"])):
            best, worst = (f"{row['name']} ({percent(row['casual'], 0)})" for row in (rated[-1], rated[0]))
            return f"{opening}, the faction that scores most is {best}, and the one that scores least is {worst}."
        stalls = ", and the game stalls" if self._casual["verdict"] == "stalls" else ""
        return f"{opening}, {self._setup.titles[0]} wins {rate_words(self._casual)}{stalls}."

    def _one_kind_words(self) -> str:
        """Even sides say nothing of the lists, where both sides may bring the same one."""
        playable = self._meta.worth_playing
        if not differs_only_by_seat(self._setup) or len({each.side for each in playable}) != len(playable):
            return ""
        names = joined([*dict.fromkeys(each.name for each in playable)])
        return f"Each side has only one kind of {self._word} that is worth playing: {names}. Run ratings to see why."

    def _option_of(self, row: dict[str, Any]) -> RuleOption:
        return next(each for each in self._setup.game.options if row["name"].startswith(f"{each.name}="))

    def _rests_on(self) -> str:
        """Empty unless a rule that is in doubt clearly moves the win rate by more than the tolerance."""
        now, tolerance = self._best["win_rate"], self._meta.tolerance
        top = next((row for row in self._rules if row["win_rate"] is not None), None)
        if top is None or now is None or top["low"] - tolerance <= now <= top["high"] + tolerance:
            return ""
        name = top["name"].partition("=")[0]
        in_force = self._option_of(top).meaning_of(self._setup.rules[name])
        means = f" ({in_force})" if in_force else ""
        other = f"{top['name']} ({top['means']})" if top["means"] else top["name"]
        return (
            "The verdict rests most on a point that the rule book leaves open: "
            f"{name}={self._setup.rules[name]}{means}. "
            f"With {other}, {self._setup.titles[0]} wins {percent(top['win_rate'], 0)} with the same {self._word}s."
        )

    def document(self) -> Document:
        bounds, is_settled = bounds_words(self._meta.best, "--minutes"), self._meta.best.is_settled
        leads = ["" if is_settled else bounds, self._one_kind_words(), self._casual_words(), self._rests_on()]
        blocks = [Lead(self.sentence()), *random_play_warning(self._setup), *map(Lead, filter(None, leads))]
        blocks += [Paragraph(bounds)] if is_settled else []
        blocks += [*self._staples(), self._archetypes_table(), self._archetypes_note(), *self._duels_table()]
        blocks += [*self._factions_table(), *self._rules_table()]
        search = (
            f"{counted(self._games, 'game')}, in {counted(len(self._meta.best.values) - 1, 'round')}. "
            f"Each round looks for {self._word}s that beat the best ones so far"
        )
        lists = f"Any that can be built. Add --out FOLDER to save the {len(figures.list_rows(self._meta))} best"
        facts = ("Searched", search), *head_start_facts(self._meta), ("Fair", fair_band(self._meta.tolerance))
        return [*blocks, pool_basis_table(self._setup, lists, *facts)]

    def appendix(self) -> Document:
        """The commonest list of each group that is worth playing, and its counter-list if that is stronger."""
        drawings, played = list[Block](), figures.list_rows(self._meta)
        for row in (each for each in self._archetypes if each["worth_playing"]):
            own = [each for each in played if (each["side"], each["archetype"]) == (row["side"], row["name"])]
            lists = [(f"its commonest {self._word}", each["list"]) for each in own[:1]]
            if not row["list_is_played"]:
                lists.append((f"its counter-{self._word}, which scores {percent(row['score'], 0)}", row["list"]))
            drawings += [Drawing(f"# {row['name']}: {which}\n{text.strip()}") for which, text in lists]
        return drawings

    def _staples(self) -> list[Block]:
        rows, table, sentences = figures.staple_rows(self._meta), self._setup.cards.table, []
        for side, title in enumerate([""] if self._is_mirror else self._setup.titles):
            ids = (row["id"] for row in rows if row["side"] == figures.side_name(self._meta, side))
            names = [card_name(self._setup, table.find(each)) for each in ids]
            held = joined([*names[:_STAPLES_NAMED], *(["other cards"] if names[_STAPLES_NAMED:] else [])])
            whose = f"best {self._word}" + (f" of {title}" if title else "")
            sentences.append(f"Every {whose} has {held}." if names else f"No card is in every {whose}.")
        return [Paragraph(" ".join(sentences))]

    def _shown(self) -> list[dict[str, Any]]:
        sides = dict.fromkeys(row["side"] for row in self._archetypes)
        return [row for side in sides for row in [r for r in self._archetypes if r["side"] == side][:_ARCHETYPES_SHOWN]]

    def _archetypes_table(self) -> Table:
        rows = [
            (
                row["name"],
                *filter(None, [row["side"]]),
                percent(row["share"], 0),
                self._kind_of_list(row),
                f"{percent(row['score'], 0)} ({percent(row['score_low'], 0)} to {percent(row['score_high'], 0)})",
                "yes" if row["worth_playing"] else "no",
            )
            for row in self._shown()
        ]
        sides = [] if self._is_mirror else ["Side"]
        share, score, worth = "Share", f"That {self._word}'s score", "Worth playing"
        headers = ("Archetype", *sides, share, f"Its strongest {self._word}", score, worth)
        title = f"Archetypes: groups of like {self._word}s, each named after the cards that set it apart"
        return Table(title, headers, rows, [headers.index(each) for each in (share, score, worth)])

    def _kind_of_list(self, row: dict[str, Any]) -> str:
        if row["list_is_played"]:
            return "is played"
        return f"is a counter-{self._word}" if row["worth_playing"] else "was rejected"

    def _archetypes_note(self) -> Note:
        word, has_twins = self._word, any(row["name"].endswith(" (2)") for row in self._shown())
        return Note(
            f"The share is how often the best players bring a {word} of that group. Those are the played {word}s, and "
            f"the verdict comes from them. A counter-{word} is not one of them: it was picked out to beat them, and "
            "they had no chance to answer, so it may score far above the rest. A rejected one was tried and did badly. "
            f"Each score is against the played {word}s, with a draw as half a win."
            + (" A number in brackets tells apart two groups of one name." if has_twins else "")
        )

    def _grid(self) -> tuple[list[str], list[str], dict[tuple[str, str], float]]:
        scores = {(row["first"], row["second"]): row["score"] for row in figures.duel_rows(self._meta)}
        if self._is_mirror:
            scores |= {(second, first): 1 - score for (first, second), score in scores.items()}
        first, second = (list(dict.fromkeys(pair[side] for pair in scores)) for side in range(2))
        return first, first if self._is_mirror else second, scores

    def _duels_table(self) -> list[Block]:
        rows, columns, scores = self._grid()
        if len(scores) < 2:
            return []
        names = [f"{number}. {name}" for number, name in enumerate(rows, 1)] if self._is_mirror else rows
        cells = [
            (name, *(percent(scores[row, each], 0) if (row, each) in scores else "" for each in columns))
            for name, row in zip(names, rows, strict=True)
        ]
        headers = [str(number) for number in range(1, len(columns) + 1)] if self._is_mirror else columns
        whose = "each row's score" if self._is_mirror else f"the score of {self._setup.titles[0]}, which has the rows"
        title = (
            f"What beats what: {whose}, in {counted(int(self._meta.duels[0].counts.sum()), 'game')} each. "
            f"A group brings its played {self._word}s, or its strongest if it has no share"
        )
        return [Table(title, ("", *headers), cells, range(1, len(columns) + 1))]

    def _factions_table(self) -> list[Block]:
        rows = [
            (row["name"], *("-" if row[key] is None else percent(row[key], 0) for key in ("casual", "share", "best")))
            for row in self._factions
        ]
        headers = ("Faction", "Casual score", f"Share of the best {self._word}s", f"Score of its best {self._word}")
        title = f"By the faction that most of a {self._word}'s cards belong to"
        return [Table(title, headers, rows, range(1, len(headers)))] if rows else []

    def _rules_table(self) -> list[Block]:
        rows = [(row["name"], row["means"] or "", rate_words(row)) for row in self._rules]
        title = f"The same {self._word}s under other readings of the rules. Players would then build other ones"
        return [Table(title, ("Rule", "Meaning", f"{self._setup.titles[0]} wins"), rows, (2,))] if rows else []

    def write(self, path: Path, plot: str | None = None) -> None:
        if path.suffix.lower() in USUAL_SUFFIXES:
            super().write(path, plot)
            return
        with explaining_failure(path):
            path.mkdir(parents=True, exist_ok=True)
        rows = {path / f"{row['name']}.txt": row for row in figures.list_rows(self._meta)}
        for file, row in rows.items():
            with whole_file(file, keeps_a_backup=True) as temporary:
                about = " ".join(f"{row['archetype']}, in {percent(row['share'])} of games".split())
                temporary.write_text(f"# {about}\n{row['list']}", encoding="utf-8")
        self.files, stems = [path], {file.stem.rpartition("-")[0] for file in rows}
        numbered = (file for file in sorted(path.glob("*.txt")) if file.stem.rpartition("-")[2].isdigit())
        if stale := [file.name for file in numbered if file not in rows and file.stem.rpartition("-")[0] in stems]:
            warn(f"{path}: {joined(stale)} came from an earlier run, and not from this one")

    def _chart(self, kind: str) -> charts.Chart:
        if kind == "matchups" and self._meta.duels:
            rows, columns, scores = self._grid()
            cells = [[charts.Mark("", 0, value=scores.get((row, each), 0.5)) for each in columns] for row in rows]
            down, across = ("Archetype", "Opponent") if self._is_mirror else self._setup.titles
            return charts.Grid("What beats what", across, down, "the row's score", columns, rows, cells)
        if kind != "win-rates" or self._is_mirror:
            marks = [
                charts.Mark(
                    f"{row['name']} ({percent(row['share'], 0)} of games)",
                    0 if self._is_mirror else self._setup.sides.index(row["side"]),
                    percent(row["score"], 0),
                    *(row[key] for key in ("score", "score_low", "score_high")),
                )
                for row in self._shown()
            ]
            return charts.Rates(self.sentence(), "Score against the best opponents", marks, self._meta.tolerance)
        named = [
            (f"Casual {self._word}s", self._casual),
            (f"The best {self._word}s found (this line shows the bounds)", self._best),
            *((f"The same, if {row['means']}", row) for row in self._rules if self._option_of(row).readings),
        ]
        marks = [
            charts.Mark(label, 0, percent(rate), rate, row.get("at_least", row["low"]), row.get("at_most", row["high"]))
            for label, row in named
            if (rate := row["win_rate"]) is not None
        ]
        axis = f"Share of decided games won by {self._setup.titles[0]}"
        return charts.Rates(self.sentence(), axis, marks, self._meta.tolerance)
