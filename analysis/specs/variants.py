"""Reads `--variant`: changes to a match's cards, rules, lists or policies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from analysis.files.cards.rows import read_card_rows
from analysis.files.cards.tables import lay_over
from analysis.files.changes import apply_changes, read_rules, rule_name
from analysis.files.lists.opening import ListFile, open_lists, parse_list
from analysis.files.policies import read_player
from analysis.specs.card_sets import warn_of_unlisted_changes
from analysis.specs.setup import SEATS, Setup
from simcore.cards.building import editor_for
from simcore.errors import InputError, fold, ignore_warning, quoted, unknown, warn, warnings_to

_KINDS = ("list", "policy", "cards")
_BREAK = re.compile(r"[;,]")


@dataclass
class Variants:
    """Makes each variant's set-up when it is asked for, so that few are in memory."""

    baseline: Setup

    def setup(self, text: str) -> Setup:
        base, game = self.baseline, self.baseline.game
        table, rules, sources = base.cards.table, list(base.rule_changes), [each.source for each in base.lineups]
        players, arguments, changes, lists = list(base.players), list(base.list_arguments), list(base.cards.changes), []
        for change in self._split(text):
            key, _, value = (part.strip() for part in change.partition("="))
            whose, _, kind = key.rpartition(".")
            if fold(kind) == "policy":
                for side in [self._side(whose)] if whose else range(2):
                    players[side] = read_player(game, value)
            elif fold(kind) == "list":
                lists.append((whose, self._list(value)))
            elif fold(key) == "cards":
                table = lay_over(game, table, read_card_rows(game, value), base.listed)
            elif whose:
                table = apply_changes(game, table, [change], base.listed, option="")
                changes.append(change)
            else:
                self._known_rule(key, change)
                rules.append(change)
        if table is not base.cards.table:
            game.check_cards(table)
        values = read_rules(game, rules)
        for whose, file in lists:
            source = parse_list(game, file, table)
            side = self._side(whose) if whose else game.read_list(source, table, values, None).side or 0
            sources[side], arguments[side] = source, file.argument
        editor = editor_for(game, table, values)
        lineups = tuple(
            editor.aligned(game.read_list(source, table, values, side), base.lineups[side])
            for side, source in enumerate(sources)
        )
        for lineup in (
            lineup for lineup, old in zip(lineups, base.lineups, strict=True) if lineup.source != old.source
        ):
            for warning in game.never_played(lineup, table):
                warn(warning)
        warn_of_unlisted_changes(base.cards.table, table, lineups)
        cards = replace(base.cards, table=table, changes=tuple(changes))
        return replace(
            base,
            cards=cards,
            rules=values,
            lineups=lineups,
            players=(players[0], players[1]),
            list_arguments=tuple(arguments),
        )

    def again(self, text: str) -> Setup:
        """Without the warnings that it has given already."""
        with warnings_to(ignore_warning):
            return self.setup(text)

    def _split(self, text: str) -> Iterator[str]:
        """At a comma or a semicolon that another change follows. Names and effects hold such marks too."""
        start = 0
        for mark in _BREAK.finditer(text):
            if "=" in text[start : mark.start()] and self._begins_a_change(text[mark.end() :]):
                yield text[start : mark.start()].strip()
                start = mark.end()
        yield text[start:].strip()

    def _begins_a_change(self, text: str) -> bool:
        key, equals, _ = text.partition("=")
        whose, _, last = (fold(part) for part in key.rstrip("+-").rpartition("."))
        game = self.baseline.game
        names = (
            [*_KINDS, *(name for column in game.columns for name in (column.name, *column.headers, *column.synonyms))]
            if whose
            else [*_KINDS, *(option.name for option in game.options)]
        )
        is_whole = not _BREAK.search(key) or bool(self.baseline.cards.table.matching(whose))
        return bool(equals) and is_whole and rule_name(last) in map(rule_name, names)

    def _known_rule(self, key: str, change: str) -> None:
        if "=" not in change:
            raise InputError("write it as CARD.FIELD=VALUE, RULE=VALUE, list=FILE, policy=NAME or cards=FILE")
        names = [option.name for option in self.baseline.game.options]
        if rule_name(key) not in names:
            raise unknown("rule", key, [*names, *_KINDS])

    def _side(self, name: str) -> int:
        for names in (self.baseline.sides, SEATS):
            if fold(name) in map(fold, names):
                return [*map(fold, names)].index(fold(name))
        raise unknown("side", name, [*self.baseline.sides, *SEATS])

    def _list(self, text: str) -> ListFile:
        if not text:
            raise InputError(f"{quoted('list=')} needs a file or a name")
        file, *others = open_lists(self.baseline.game, [text])
        if others:
            raise InputError(f"{text}: the folder holds {len(others) + 1} lists, and a variant takes one")
        return file
