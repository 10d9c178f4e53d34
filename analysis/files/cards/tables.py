"""Lays a user's card table over the shipped one."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from analysis.files.cards.extras import rows_of_cards
from analysis.files.cards.rows import CardRow, read_card_rows
from analysis.files.reading import read_once
from analysis.files.sheets import NOTHING
from simcore.contract.cards import Card, CardTable, Column
from simcore.contract.game import Game
from simcore.contract.values import Choice, Value, Whole
from simcore.errors import InputError, Problems, fold, quoted, succeeds, warn
from simcore.registry import GAMES, find_game, source_of

_FREE_TEXT = ("id", "name", "aliases")


@read_once
def shipped_cards(game: Game) -> CardTable:
    if game.cards_file is None:
        return CardTable(Card(values, f"card {values['id']}", shipped=values) for values in game.written_cards)
    if source_of(game) in GAMES:
        return CardTable(_cards_of_a_shipped_game(game.name, game.cards_file.read_bytes()))
    return CardTable(_cards_in_its_file(game))


@lru_cache(maxsize=len(GAMES))
def _cards_of_a_shipped_game(name: str, _content: bytes) -> tuple[Card, ...]:
    """A notebook asks for them at every call, and they take longer to read than many studies take to play."""
    return _cards_in_its_file(find_game(name))


def _cards_in_its_file(game: Game) -> tuple[Card, ...]:
    assert game.cards_file
    problems = Problems()
    cards = _laid_over(game, CardTable([]), read_card_rows(game, game.cards_file), (), problems)
    problems.raise_any()
    return tuple(Card(card.values, f"shipped card {card.id}", shipped=card.values) for card in cards)


def lay_over(game: Game, base: CardTable, rows: Sequence[CardRow], listed: Collection[str] = ()) -> CardTable:
    """`listed` holds the ids of the cards in play, which go before their namesakes.

    If a cell cannot be read, the cards are checked too, so that all the file's problems come at once.
    """
    problems, later = Problems(), Problems()
    cards = _laid_over(game, base, rows_of_cards(game, base, rows), listed, problems)
    if problems:
        with later.at():
            game.check_cards(cards)
        blamed = {problem.partition(": ")[0] for problem in problems}
        problems += (problem for problem in later if problem.partition(": ")[0] not in blamed)
    problems.raise_any()
    return cards


def read_cell(column: Column, text: str) -> Value:
    if text.lstrip().startswith("+") and isinstance(column.kind, Whole) and column.kind.low >= 0:
        raise InputError(f"{quoted(text)} could be a value or a change. Write the value, without a sign")
    is_empty = not text.strip() or (column.name not in _FREE_TEXT and fold(text) in NOTHING)
    return column.empty if is_empty else column.kind.read(text)


def _laid_over(
    game: Game, base: CardTable, rows: Iterable[CardRow], listed: Collection[str], problems: Problems
) -> CardTable:
    cards = {fold(card.id): card for card in base}
    seen_at: dict[str, str] = {}
    for row in rows:
        problems += row.faults
        with problems.at(row.place_of("name" if row.cells.get("name") else "id")):
            card = _changed(game, _card_meant(game, base, row, listed), row, problems)
            if fold(card.id) in seen_at:
                raise InputError(f"{card.name} was already given at {seen_at[fold(card.id)]}")
            seen_at[fold(card.id)], cards[fold(card.id)] = row.place, card
    return CardTable(cards.values())


def _card_meant(game: Game, base: CardTable, row: CardRow, listed: Collection[str]) -> Card:
    card_id, name = row.cells.get("id", ""), row.cells.get("name", "")
    if not card_id:
        if not name:
            raise InputError("the row has neither an id nor a name")
        if not (found := game.cards_called(name, base)):
            raise InputError(f"{_as_a_sentence(game.no_such_card(name, base))} To add a card, give it a new id.")
        fitting = [card.id for card in found if _agrees(game, card, row)]
        return game.card_meant(name, base, {*fitting} & {*listed} or fitting or listed)
    namesakes = base.named(name)
    if card := base.with_id(card_id):
        if namesakes and card not in namesakes:
            warn(
                f"{row.place}: {card.id} is {card.name}, and this gives it the name of {namesakes[0].id}. Check the id"
            )
        return card
    if not name:
        raise InputError(f"{_as_a_sentence(game.no_such_card(card_id, base))} To add a card, give it a name too.")
    if namesakes:
        warn(
            f"{row.place}: the new id {quoted(card_id)} adds another card named {name}. "
            f"To change the shipped one, use its id, {namesakes[0].id}, or none"
        )
    return Card({column.name: column.default for column in game.columns}, row.place)


def _as_a_sentence(error: InputError) -> str:
    return str(error) if str(error).endswith((".", "?")) else f"{error}."


def _agrees(game: Game, card: Card, row: CardRow) -> bool:
    """In its faction and the like, where the row gives them."""
    given = ((column, row.cells.get(column.name)) for column in game.columns if isinstance(column.kind, Choice))
    return all(
        succeeds(column.kind.read, text) and column.kind.read(text) == card[column.name]
        for column, text in given
        if text
    )


def _changed(game: Game, card: Card, row: CardRow, problems: Problems) -> Card:
    """A cell that cannot be read is a problem, and changes nothing."""
    cells = dict(row.cells)
    if card["id"] is None:
        cells = {name: text for name, text in cells.items() if text or card[name] is None}
    elif not (cells.pop("id", "") and cells.get("name")):
        # The name only said which card is meant, perhaps by an alias.
        cells.pop("name", None)
    values = dict(card.values)
    for column in (column for column in game.columns if column.name in cells):
        try:
            value = read_cell(column, cells[column.name])
        except InputError as error:
            problems += (f"{row.place_of(column.name)}: {column.name}: {problem}" for problem in error.problems)
        else:
            is_retyped = isinstance(value, str) and fold(value) == fold(str(card[column.name] or ""))
            values[column.name] = card[column.name] if is_retyped else value
    supplied = {name: row.place_of(name) for name in (*cells, *row.unread)}
    return replace(card, values=values, changed_at={**card.changed_at, **supplied})
