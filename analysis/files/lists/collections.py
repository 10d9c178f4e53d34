"""Reads the cards that a player owns, and those that a list must keep."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from analysis.files.lists.counts import read_line
from analysis.files.lists.opening import open_file, parse_list
from simcore.contract.cards import CardTable, Lineup
from simcore.contract.game import Game
from simcore.errors import InputError, Problems, quoted


def read_collection(game: Game, path: Path, cards: CardTable) -> Counter[str]:
    """A list of any length. By id: the copies owned."""
    source = parse_list(game, open_file(path, str(path)), cards, keeps_sideboard=True)
    problems, owned = Problems(), Counter[str]()
    for entry in source.entries:
        with problems.at(entry.place):
            for card in game.cards_on(entry, cards):
                owned[card.id] += entry.copies
    problems.raise_any()
    if not owned:
        raise InputError(f"{path}: lists no card")
    return owned


def read_locks(game: Game, texts: Iterable[str], cards: CardTable, start: Lineup) -> Counter[str]:
    """By id: the fewest copies to keep. Without a count, it is those that the list has, or else one."""
    problems, locked, held = Problems(), Counter[str](), Counter(card.id for card in start.cards)
    for text in (" ".join(each.split()) for each in texts):
        with problems.at(f"--lock {quoted(text)}"):
            reading = read_line(game, "--lock", text, cards)
            entry = reading.entry
            namesakes = [card for card in game.cards_called(entry.text, cards) if held[card.id] and not entry.labels]
            found = namesakes if len(namesakes) == 1 else game.cards_on(entry, cards)
            if len(found) > 1 or (not cards.matching(entry.text) and "@" in entry.text):
                raise InputError("lock one card at a time, without a cell")
            locked[found[0].id] = max(
                locked[found[0].id], entry.copies if reading.has_a_count else held[found[0].id] or 1
            )
    problems.raise_any()
    return locked
