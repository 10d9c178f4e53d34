"""Reads a deck from a list, and checks it against B1."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from simcore.contract.cards import Card, CardList, CardTable, Entry, Lineup, fits_several
from simcore.contract.rules import Rules
from simcore.errors import Problems, fold, quoted, warn
from simcore.games.bakugan.cards import names
from simcore.games.bakugan.cards.names import CORE, character_under, full_name
from simcore.games.bakugan.cards.notation.phrases import title_of
from simcore.games.bakugan.cards.table import symbols_of
from simcore.games.bakugan.records.state import CORES_A_SIDE, LARGEST_DECK, TEAM_SIZE
from simcore.games.bakugan.records.terms import CoreType

TEAM, CORES, MAIN = "team", "cores", "main"
"""The parts of a deck, and the headings that an import may give its entries."""
_PARTS = {"Character": TEAM, CORE: CORES}
HEADINGS = {
    **dict.fromkeys(("bakugan team", "bakugan", "team", "characters", "character cards"), TEAM),
    **dict.fromkeys(("bakucores", "bakucore", "cores"), CORES),
    **dict.fromkeys(("main deck", "main", "ability cards", "abilities"), MAIN),
}


@dataclass(frozen=True)
class Deck(Lineup):
    """Each part is in the order of the card table, so that the order of a list's lines changes no game."""

    team: tuple[Card, ...]
    cores: tuple[Card, ...]
    main: tuple[Card, ...]
    ranks: Mapping[str, int]
    """By id: the place in the card table."""
    evolves: Mapping[str, int]
    """By the id of each Evo that fits a Character: that one's place in the team."""

    def with_main(self, main: Sequence[Card]) -> "Deck":
        """The same cards in other slots."""
        return Deck(self.source, None, self.cards, self.team, self.cores, tuple(main), self.ranks, self.evolves)

    def slots(self) -> Mapping[int, Card]:
        return dict(enumerate(self.main)) | dict(enumerate(self.team, LARGEST_DECK))


def part_of(card: Card) -> str:
    return _PARTS.get(card.values["type"], MAIN)


def read_deck(source: CardList, cards: CardTable, rules: Rules) -> Deck:
    problems, meanings = Problems(), {}
    for index, entry in enumerate(source.entries):
        with problems.at(entry.place):
            meanings[index] = _meanings(entry, cards)
    team = [found[0] for found in meanings.values() if len(found) == 1 and part_of(found[0]) == TEAM]
    factions = {card["faction"] for card in team} if len(team) >= TEAM_SIZE else None

    lines, doubtful = list[tuple[Entry, Card]](), Counter[str]()
    for index, found in meanings.items():
        entry, read = source.entries[index], len(lines)
        with problems.at(entry.place):
            lines.append((entry, _the_one(entry, found, team if factions else (), cards)))
        if len(lines) == read and len({*map(part_of, found)}) == 1:
            doubtful[part_of(found[0])] += entry.copies
    problems += _line_problems(lines, factions, rules["copy_limit"])

    ranks, parts = cards.ranks, {part: list[Card]() for part in (TEAM, CORES, MAIN)}
    for entry, card in sorted(lines, key=lambda line: ranks[line[1].id]):
        parts[part_of(card)] += [card] * entry.copies
    team, cores, main = parts.values()
    sizes = {part: len(held) + doubtful[part] for part, held in parts.items()}
    unread = sum(entry.copies for entry in source.entries) - sum(sizes.values())
    problems += (f"{source.origin}: {fault}" for fault in _size_problems(sizes, unread, rules["deck_size"]))
    if len(team) == TEAM_SIZE and len(cores) == sizes[CORES]:
        problems += (f"{source.origin}: {fault}" for fault in _core_problems(team, cores, unread))
    problems.raise_any()

    places = {card.id: place for place, card in enumerate(team)}
    under = {card.id: character_under(card, cards).id for _, card in lines if card.values["type"] == "Evo"}
    evolves = {evo: places[character] for evo, character in under.items() if character in places}
    cores.sort(key=symbols_of)
    return Deck(source, None, (*team, *cores, *main), tuple(team), tuple(cores), tuple(main), ranks, evolves)


def unplayable(cards: CardTable) -> set[str]:
    characters, cores, main = ([card for card in cards if part_of(card) == part] for part in (TEAM, CORES, MAIN))
    on_cores = {symbol for core in cores for symbol in symbols_of(core)}
    fieldable = {card.id: card for card in characters if on_cores.issuperset(symbols_of(card))}
    wanted = {symbol for card in fieldable.values() for symbol in symbols_of(card)}
    factions = {card["faction"] for card in fieldable.values()}
    playable = {*fieldable, *(core.id for core in cores if wanted.issuperset(symbols_of(core)))}
    for card in main:
        if card["faction"] in factions and (card["type"] != "Evo" or character_under(card, cards).id in fieldable):
            playable.add(card.id)
    return {card.id for card in cards} - playable


def never_played(deck: Deck, cards: CardTable) -> list[str]:
    strays = {card.id: card for card in deck.main if card["type"] == "Evo" and card.id not in deck.evolves}
    return [
        f"{deck.source.origin}: {card.id} {full_name(card)} can never be played, "
        f"because {full_name(character_under(card, cards))} is not in the team"
        for card in strays.values()
    ]


def card_on(entry: Entry, cards: CardTable) -> Card:
    return _the_one(entry, _meanings(entry, cards), (), cards)


def _meanings(entry: Entry, cards: CardTable) -> list[Card]:
    """The cards that a line could mean. An id decides, whatever name follows it."""
    first, _, name = entry.text.partition(" ")
    found = names.cards_called(entry.text, cards)
    if not found and (card := cards.with_id(first)):
        if card["type"] != CORE or names.cards_called(name, cards):
            warn(f"{entry.place}: {card.id} is {quoted(full_name(card))}, not {quoted(name)}. The id decides")
        found = [card]
    for label in entry.labels:
        if fitting := [card for card in found if fold(label) in map(fold, names.labels_of(card))]:
            found = fitting
        elif found and found[0]["type"] == CORE:
            continue
        elif not cards.with_id(first) and (error := names.later_set(f"{entry.text} ({label})")):
            raise error
        elif found and names.is_a_faction_or_a_set(label):
            warn(f"{entry.place}: no card {quoted(entry.text)} is of {label}, so that is ignored")
    if not found:
        raise names.no_such_card(entry.text, cards)
    return [card for card in found if part_of(card) == entry.heading] or found


def _the_one(entry: Entry, found: list[Card], team: Sequence[Card], cards: CardTable) -> Card:
    """Of namesakes, it is the one that the team can play."""
    tests: list[Callable[[Card], bool]] = [
        lambda card: part_of(card) != MAIN or any(card["faction"] == each["faction"] for each in team),
        lambda card: card["type"] != "Evo" or character_under(card, cards) in team,
    ]
    for test in tests if team else ():
        found = list(filter(test, found)) or found
    if entry.is_exact:
        found = [card for card in found if card in cards.named(entry.text)] or found
    if len(found) > 1:
        raise fits_several(entry.text, (f"{card.id} ({names.labels_of(card)[0]})" for card in found))
    return found[0]


def _line_problems(lines: list[tuple[Entry, Card]], factions: Collection[str] | None, limit: int) -> Iterator[str]:
    def named(entry: Entry, card: Card) -> str:
        return f"{entry.place}: {card.id} {full_name(card)}"

    used: dict[str, int] = {}
    for entry, card in lines:
        part, before = part_of(card), used.get(card.id, 0)
        used[card.id] = copies = before + entry.copies
        if part == TEAM and before <= 1 < copies:
            yield f"{named(entry, card)} is in the team more than once"
        if part == MAIN and before <= limit < copies:
            yield f"{named(entry, card)}: {copies} copies, and the limit is {limit}"
        if part == MAIN and factions and card.values["faction"] not in factions:
            yield f"{named(entry, card)} is {card['faction']}, and the team is {', '.join(sorted(factions))}"


def _size_problems(sizes: Mapping[str, int], unread: int, deck_size: int) -> Iterator[str]:
    """A line that could not be read may belong to any part."""
    needs = ((TEAM, TEAM_SIZE, "Characters"), (CORES, CORES_A_SIDE, "cores"), (MAIN, deck_size, "other cards"))
    for part, needed, noun in needs:
        if not sizes[part] <= needed <= sizes[part] + unread:
            problem = f"a deck has {needed} {noun}, and this has {sizes[part]}"
            if part == MAIN and sizes[part] == 50:
                problem += f". To play with another size, add --rule deck_size={sizes[part]}"
            yield problem


def _core_problems(team: Sequence[Card], cores: Sequence[Card], unread: int) -> Iterator[str]:
    def listed(types: Counter[CoreType]) -> str:
        return ", ".join(f"{count} {title_of(kind)}" for kind, count in sorted(types.items())) or "none"

    wanted, brought = (Counter(symbol for card in part for symbol in symbols_of(card)) for part in (team, cores))
    if brought - wanted or (wanted - brought).total() > unread:
        yield f"the team's symbols ask for the cores {listed(wanted)}, and the list has {listed(brought)}"
