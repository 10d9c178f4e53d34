"""A report's studies as a page, as figures, and in a few lines."""

import platform
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from analysis.display import charts
from analysis.display.document import Block, Document, Drawing, Lead, Paragraph, Table, leads_of
from analysis.display.wording import joined
from analysis.findings.basis import BASIS_TITLE, assumption_words, basis_dict, basis_table, versions
from analysis.findings.finding import Finding, Headline
from analysis.reports.page import Page, Part, Replay, Section
from analysis.reports.parts import CARDS, VERDICT, WHOLE_GAME, WHY, ReportPart
from analysis.specs.commands import command_for
from analysis.specs.setup import Setup
from analysis.studies.fairness.report.opening import advice, match_words

_WHOLE_GAME_KEYS = ("finding", "verdict", "favoured", "casual", "best")


@dataclass(frozen=True)
class Answer:
    study: str
    part: ReportPart
    command: str
    result: Finding | str
    """Or why there is none."""

    def document(self) -> Document:
        if isinstance(self.result, Finding):
            return self.result.document()
        return [Paragraph(f"This part is left out: {self.result}. Its own command is:"), Drawing(self.command)]

    def leads(self) -> list[str]:
        if isinstance(self.result, str):
            return [f"Left out: {self.result}."]
        return [lead.text for lead in leads_of(self.document())]


class ReportFinding(Finding):
    def __init__(
        self, setup: Setup, options: Mapping[str, Any], answers: Sequence[Answer], index: int, game: Replay
    ) -> None:
        """The verdict is the first answer."""
        assert isinstance(answers[0].result, Finding)
        self._setup, self._answers, self._verdict = setup, answers, answers[0].result
        self._command, self._index, self._game = command_for("report", setup, options), index, game
        self._found = {each.study: each for each in answers if isinstance(each.result, Finding)}
        self._opening = self._found.get("meta", answers[0])

    def _result(self, study: str) -> dict[str, Any] | None:
        answer = self._found.get(study)
        return answer.result.to_dict() if answer and isinstance(answer.result, Finding) else None

    def _first_screen(self) -> list[str]:
        """A page travels without its maker, so it says at once if the cards are not the real ones."""
        setup, leads = self._setup, self._opening.leads()
        if (meta := self._result("meta")) is None:
            return list(filter(None, [*leads, assumption_words(setup.game, setup.cards_in_play(), "cards in play")]))
        robustness = self._found["robustness"].leads() if "robustness" in self._found else []
        more = (
            advice(setup, meta, self._result("ratings")),
            assumption_words(setup.game, list(setup.cards.table), "cards"),
        )
        return list(filter(None, [*leads, *more, match_words(setup, self._verdict.sentence(), robustness)]))

    @property
    def plots(self) -> tuple[str, ...]:
        return self._verdict.plots

    def _rows(self) -> list[dict[str, Any]]:
        return list(map(self._row, self._answers))

    def sentence(self) -> str:
        return self._verdict.sentence()

    def headline(self) -> Headline:
        return self._verdict.headline()

    def to_dict(self) -> dict[str, Any]:
        verdict = self._verdict.to_dict()
        return {
            **basis_dict(self._setup),
            **{key: verdict[key] for key in ("finding", "verdict", "favoured")},
            "first_screen": self._first_screen(),
            "whole_game": (meta := self._result("meta")) and {key: meta[key] for key in _WHOLE_GAME_KEYS},
            "studies": [
                self._row(each) | {"result": each.result.to_dict() if isinstance(each.result, Finding) else None}
                for each in self._answers
            ],
            "typical_game": self._index,
            "command": self._command,
        }

    def _row(self, answer: Answer) -> dict[str, Any]:
        part = answer.part
        finding = " ".join(answer.leads())
        return {
            "section": part.section,
            "name": part.heading,
            "study": answer.study,
            "finding": finding,
            "command": answer.command,
        }

    def document(self) -> Document:
        rows = [(f"{each.part.section}: {each.part.heading}", " ".join(each.leads())) for each in self._others()]
        return [*map(Lead, self._first_screen()), Table("", (), rows), basis_table(self._setup)]

    def _others(self) -> list[Answer]:
        """What is about the whole game comes before what is about the two lists."""
        others = (each for each in self._answers if each is not self._opening)
        return sorted(others, key=lambda each: each.part.section not in (WHOLE_GAME, CARDS))

    def _chart(self, kind: str) -> charts.Chart:
        return self._verdict.chart(kind)

    def _text(self, suffix: str) -> str:
        if not suffix.startswith(".htm"):
            return super()._text(suffix)
        from analysis.reports.render import render

        return render(self._page())

    def _page(self) -> Page:
        setup = self._setup
        sections = [
            Section(self._heading(heading), [*map(self._part, answers), *([self._course()] if heading == WHY else [])])
            for heading, answers in groupby(self._others(), lambda each: each.part.section)
        ]
        software = joined([f"{name} {number}" for name, number in versions().items()])
        software += (
            f", on Python {platform.python_version()}. The rules are in their version {setup.game.rules_version}"
        )
        editor = setup.editor()
        lists = [Drawing(f"# {each.source.name}\n{editor.text(each).strip()}") for each in setup.lineups]
        commands = [("This page", self._command)]
        commands += [(f"{each.part.section}: {each.part.heading}", each.command) for each in self._answers]
        commands.append(("The typical game", command_for("replay", setup, {"index": self._index})))
        others = f"The opening verdict and the ratings have {setup.game.list_word}s and players of their own"
        scope = [("The whole game", f"{others}, which their Method tables name")] if "meta" in self._found else []
        basis = [basis_table(setup, *scope, ("Versions", software))]
        return Page(self._title(), setup.titles, self._opening_part(), sections, self._game, basis, lists, commands)

    def _title(self) -> str:
        setup = self._setup
        if self._opening.study == "meta":
            return f"{setup.game.title}: the whole game"
        names = [lineup.source.name for lineup in setup.lineups] if setup.game.default_lists else setup.titles
        sides = (
            title if name == title else f"{title} ({name})" for title, name in zip(setup.titles, names, strict=True)
        )
        return f"{setup.game.title}: {' against '.join(sides)}"

    def _heading(self, section: str) -> str:
        return f"These two {self._setup.game.list_word}s" if section == VERDICT else section

    def _opening_part(self) -> Part:
        part = self._part(self._opening)
        return replace(part, document=[*map(Lead, self._first_screen()), *part.document[len(self._opening.leads()) :]])

    def _course(self) -> Part:
        lengths, *others = map(self._verdict.chart, self._verdict.plots[1:])
        return Part("How the games run", [Lead(lengths.title)], [lengths, *others])

    def _part(self, answer: Answer) -> Part:
        part, result = answer.part, answer.result
        drawn = [result.chart(kind) for kind in part.plots] if isinstance(result, Finding) else []
        if part.section == WHY:
            # With nothing to weigh it falls back on the games' lengths, which have a part of their own.
            drawn = [chart for chart in drawn if not isinstance(chart, charts.Stacks)]
        swaps_colours = bool(part.side) and self._setup.lineups[1].side is None
        appendix = result.appendix() if isinstance(result, Finding) else []
        return Part(
            part.heading,
            [self._without_basis(each, not part.rows) for each in answer.document()],
            drawn,
            swaps_colours,
            appendix,
        )

    def _without_basis(self, block: Block, is_whole: bool) -> Block:
        """What all the studies rest on is said once, at the end."""
        if not (isinstance(block, Table) and block.title == BASIS_TITLE):
            return block
        labels = {label for label, _ in basis_table(self._setup).rows} - ({"Policies"} if is_whole else set())
        rows = [row for row in block.rows if row[0] not in labels]
        return Table("Method" if rows else "", (), rows)
