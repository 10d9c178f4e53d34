"""The cards that a study plays with: the shipped ones, under the user's tables and changes."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from analysis.display.wording import joined
from analysis.files.cards.rows import CardRow, read_card_rows
from analysis.files.cards.tables import lay_over, shipped_cards
from analysis.files.changes import apply_changes, read_rules
from analysis.files.lists.opening import ListFile, parse_list
from analysis.specs.options import CardOptions
from simcore.contract.cards import CardTable, Lineup
from simcore.contract.game import Game
from simcore.errors import InputError, ignore_warning, warn, warnings_to

_MOST_NAMED = 5


@dataclass(frozen=True)
class CardSet:
    table: CardTable
    sources: tuple[str, ...]
    """The user's tables, in the order in which they were laid over each other."""
    changes: tuple[str, ...]
    is_from_a_frame: bool


def load_cards(game: Game, options: CardOptions, files: Sequence[ListFile] = ()) -> CardSet:
    table = shipped_cards(game)
    if options.cards or options.set:
        listed = ids_in_lists(game, files, getattr(options, "rule", ()))
        table = with_tables(game, [read_card_rows(game, source) for source in options.cards], listed)
        table = apply_changes(game, table, options.set, listed)
        game.check_cards(table)
    are_files = [isinstance(source, str | Path) for source in options.cards]
    sources = (
        str(source) if is_a_file else "a frame" for source, is_a_file in zip(options.cards, are_files, strict=True)
    )
    return CardSet(table, tuple(sources), options.set, is_from_a_frame=not all(are_files))


def with_tables(game: Game, tables: Sequence[Sequence[CardRow]], listed: Collection[str]) -> CardTable:
    table = shipped_cards(game)
    for rows in tables:
        table = lay_over(game, table, rows, listed)
    return table


def ids_in_lists(game: Game, files: Sequence[ListFile], rules: Sequence[str]) -> set[str]:
    """As far as the shipped cards can tell. The lists' faults are reported when they are read for play."""
    cards, ids = shipped_cards(game), set[str]()
    for file in files:
        with warnings_to(ignore_warning), suppress(InputError):
            lineup = game.read_list(parse_list(game, file, cards), cards, read_rules(game, rules), None)
            ids.update(card.id for card in lineup.cards)
    return ids


def warn_of_unlisted_changes(before: CardTable, after: CardTable, lineups: Sequence[Lineup]) -> None:
    """A change to a whole class is of use if the lists hold any of its cards."""
    listed = {card.id for lineup in lineups for card in lineup.brought()}
    of_use = {place for card in after if card.id in listed for place in card.changed_at.values()}
    idle = {}
    for card in (card for card in after if card.changed_at and card.id not in listed):
        old = before.with_id(card.id)
        places = (place for name, place in card.changed_at.items() if old is None or card[name] != old[name])
        if place := next((each for each in places if each not in of_use), None):
            idle[f"{card.name} ({card.id})"] = place
    if idle and lineups:
        names = [*list(idle)[:_MOST_NAMED], *([f"{len(idle) - _MOST_NAMED} more"] if len(idle) > _MOST_NAMED else [])]
        where = "neither list" if len(lineups) == 2 else "no list"
        verb = "are changed, but are" if len(idle) > 1 else "is changed, but is"
        warn(f"{next(iter(idle.values()))}: {joined(names)} {verb} in {where}")
