"""Reads the deck codes and text exports of the fan site Bakugan Battle Planet Online."""

import base64
import json
import re
from collections import Counter

from simcore.contract.cards import CardList, Entry
from simcore.contract.values import Whole
from simcore.errors import InputError, Problems, fold, quoted, warn
from simcore.games.bakugan.cards.decks import CORES, MAIN, TEAM

CODE_PREFIX = "BBP1."

_CODE_PARTS = {"bakuganIds": TEAM, "coreIds": CORES, "cardIds": MAIN}
_IDS = {"br-221-artulean-ultra": "BR-221a", "br-221-pyravian-ultra": "BR-221b"}
_HEADINGS = {"bakugan team": TEAM, "bakucores": CORES, "main deck": MAIN}
_MISREAD_CORES = {"helix +5 froststrike": "CORE-51", "helix shadowstrike": "CORE-52"}
_MOST_LINES = 1000


def import_deck(text: str, origin: str) -> CardList | None:
    lines = [line.strip() for line in text.split("\n")]
    typed = [line for line in lines if not line.startswith("#")]
    above, *codes = "\n".join(typed).split(CODE_PREFIX)
    if len(codes) > 1:
        raise InputError(f"{origin}: holds {len(codes)} deck codes. Keep one to a file")
    if codes and re.search(r"^[0-9]{1,2}[x×]? ", above + CODE_PREFIX + codes[0], re.MULTILINE):
        raise InputError(f"{origin}: holds both a deck code and lines of cards. Keep one of the two")
    if codes:
        return _read_code("".join(codes[0].split()), origin)
    return _read_export(lines, origin) if {*_HEADINGS} <= {*map(fold, lines)} else None


def _name(text: object) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text) if isinstance(text, str) else ""
    return " ".join(printable.split())[:60] or "deck"


def _read_code(text: str, origin: str) -> CardList:
    """A code may be wrapped over lines, so it ends where its JSON does, and a note or a fence may follow it."""
    code = re.split("[^A-Za-z0-9_+/-]", text)[0]
    # Base 64 comes in groups of four. What fills the last group lies past the end of the JSON.
    decoded = base64.b64decode(code + "A" * (-len(code) % 4), altchars=b"-_").decode(errors="replace")
    try:
        content, _ = json.JSONDecoder().raw_decode(decoded)
    except (ValueError, RecursionError):
        raise InputError(f"{origin}: the deck code is damaged or cut short. Copy it again") from None
    if not isinstance(content, dict) or content.get("schema") != 1 or not isinstance(content.get("deck"), dict):
        raise InputError(f"{origin}: this is not a deck code of schema 1")
    entries = []
    for key, part in _CODE_PARTS.items():
        ids = content["deck"].get(key)
        if not isinstance(ids, list) or len(ids) > _MOST_LINES or not all(isinstance(each, str) for each in ids):
            raise InputError(f"{origin}: the deck code has no list of ids under {key}")
        entries += [
            Entry(f"{origin}, {key}", copies, _IDS.get(each, each), part) for each, copies in Counter(ids).items()
        ]
    return CardList(_name(content["deck"].get("name")), origin, tuple(entries))


def _read_export(lines: list[str], origin: str) -> CardList | None:
    """None for a list of the user's own that has the same headings, but not a count first on every line."""
    if len(lines) > _MOST_LINES:
        raise InputError(f"{origin}: has over {_MOST_LINES:,} lines, so it cannot be a deck")
    problems, entries, part = Problems(), [], ""
    for number, line in enumerate(lines, 1):
        place, counted = f"{origin}, line {number}", re.fullmatch(r"([0-9]+)[x×]?\s+(.+)", line)
        if fold(line) in _HEADINGS:
            part = _HEADINGS[fold(line)]
        elif part and line and not line.startswith("#"):
            if counted is None or "#" in line:
                return None
            with problems.at(place):
                name = _core_name(counted[2], place) if part == CORES else " ".join(counted[2].split())
                entries.append(Entry(place, Whole(1, 999).number(counted[1]), name, part, is_exact=True))
    problems.raise_any()
    return CardList(_name(lines[0]), origin, tuple(entries))


def _core_name(name: str, place: str) -> str:
    if core := _MISREAD_CORES.get(fold(name)):
        message = f"{place}: the site's {quoted(name)} is {core}, whose values it misreads. The printed ones are played"
        warn(message)
        return core
    return " ".join(name.replace("/", " ").split())
