"""Finds cards by the names that people give them."""

import re
from typing import cast

from simcore.contract.cards import Card, CardTable
from simcore.errors import InputError, fold, quoted, unknown
from simcore.games.bakugan.cards.notation.phrases import title_of
from simcore.games.bakugan.records.terms import Faction

CORE = "Core"
FACTIONS = {fold(title_of(faction)): title_of(faction) for faction in Faction}
_SETS = {"BB": "Battle Brawlers", "BR": "Bakugan Resurgence", "AA": "Age of Aurelus", "EX": "Exclusives"}
_LATER_SETS = {"AV": "Armored Elite", "FF": "Fusion Force", "SV": "Shields of Vestroia", "PS1": "", "CP": "", "DI": ""}
_OTHER_LABELS = {"BB": "Battle Planet", "BR": "Resurgence"}
_UNITS = re.compile(r"(?<=[0-9]) ?[bd]\b|[ ,/]")


def full_name(card: Card) -> str:
    """With the faction that tells one Bakugan from its namesakes."""
    is_bare = card["type"] in ("Character", "Evo") and not card.name.startswith(card["faction"])
    return f"{card['faction']} {card.name}" if is_bare else card.name


def called(cards: CardTable, name: str) -> list[Card]:
    """The first set's Evos have their faction in their names, and other cards do not. People write both either way."""
    first, _, rest = " ".join(name.split()).partition(" ")
    with_faction = [card for card in cards.named(rest) if card["faction"] == FACTIONS.get(fold(first), "")]
    without = [card for faction in FACTIONS for card in cards.named(f"{faction} {name}") if card["type"] == "Evo"]
    return list({card.id: card for card in (*cards.named(name), *with_faction, *without)}.values())


def cards_called(text: str, cards: CardTable) -> list[Card]:
    """By an id, a name, or an id and its name."""
    if card := cards.with_id(text):
        return [card]
    card_id, _, name = " ".join(text.split()).partition(" ")
    found = called(cards, text) or _cores_called(cards, text)
    if not found and (card := cards.with_id(card_id)) and card in (called(cards, name) or _cores_called(cards, name)):
        return [card]
    return found


def _cores_called(cards: CardTable, name: str) -> list[Card]:
    """With or without the B and the D after their numbers."""
    if not re.search("[+-][0-9]", fold(name)):
        return []
    if _cores_called not in cards.text_notes:
        cards.text_notes[_cores_called] = _core_ids_by_bare_name(cards)
    found = map(cards.find, cards.text_notes[_cores_called].get(_UNITS.sub("", fold(name)), ()))
    units = set(re.findall(r"[0-9]+[bd]\b", re.sub(r" (?=[bd]\b)", "", fold(name))))
    return [card for card in found if all(each in fold(card.name) for each in units)]


def _core_ids_by_bare_name(cards: CardTable) -> dict[str, list[str]]:
    ids = dict[str, list[str]]()
    for card in cards:
        if card["type"] == CORE:
            ids.setdefault(_UNITS.sub("", fold(card.name)), []).append(card.id)
    return ids


def labels_of(card: Card) -> list[str]:
    code = card.id.partition("-")[0].upper()
    labels = (card["faction"], card["type"], code, _SETS.get(code), _OTHER_LABELS.get(code))
    return [card.name, *filter(None, labels)] if card["type"] == CORE else list(filter(None, labels))


def is_a_faction_or_a_set(label: str) -> bool:
    return fold(label) in (*FACTIONS, *map(fold, (*_SETS, *_SETS.values())))


def later_set(text: str) -> InputError | None:
    """The error for a text that names a set which came after those in the table, or gives an id from one."""
    for code, title in _LATER_SETS.items():
        pattern = rf"(^|[(\[])({code}|{title or code})([- ]?[0-9]+[a-z]?\b|[)\]]|$)"
        if re.search(pattern, fold(text), re.IGNORECASE):
            return InputError(
                f"{quoted(text)} is from the set {f'{code} ({title})' if title else code}, which is not covered. "
                f"The sets that are covered are {', '.join(_SETS)}"
            )
    return None


def no_such_card(text: str, cards: CardTable) -> InputError:
    return later_set(text) or cards.no_such_card(text, (full_name(card) for card in cards if card["faction"]))


def character_under(evo: Card, cards: CardTable) -> Card:
    if (key := (character_under.__name__, evo["evolves_from"])) not in cards.notes:
        cards.notes[key] = _character_called(evo["evolves_from"], cards)
    return cast(Card, cards.notes[key])


def _character_called(text: str, cards: CardTable) -> Card:
    found = [card for card in cards_called(text, cards) if card["type"] == "Character"]
    if not found:
        raise unknown("Character", text, (full_name(card) for card in cards if card["type"] == "Character"))
    if len(found) > 1:
        ids = ", ".join(card.id for card in found)
        raise InputError(f"{quoted(text)} fits several Characters. Use one of their ids: {ids}")
    return found[0]
