"""The table's columns, and what makes a card valid."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, product

from simcore.cards.notation import LONGEST_EFFECT, error_at
from simcore.contract.cards import Card, CardTable, Column
from simcore.contract.values import Choice, Text, Whole
from simcore.errors import InputError, Problems, fold, succeeds, unknown
from simcore.games.bakugan.cards.names import CORE, FACTIONS, character_under
from simcore.games.bakugan.cards.notation.compiler import compile_effect
from simcore.games.bakugan.cards.notation.grammar import NOTATION, member
from simcore.games.bakugan.cards.notation.phrases import title_of
from simcore.games.bakugan.cards.notation.program import CardFilter, Program
from simcore.games.bakugan.cards.notation.steps import LARGEST_CHANGE, LARGEST_COUNT
from simcore.games.bakugan.records.tables import Core
from simcore.games.bakugan.records.terms import CardType, CoreType, Counter, Faction, Op, Stat, Who

_CORE_WORDS = dict(zip(("FT", "FF", "SD", "MS", "HE"), map(title_of, CoreType), strict=True))
_CORE_TYPES = Choice(tuple(_CORE_WORDS.values()), _CORE_WORDS)
_NEEDED = {
    "Action": ("faction", "cost"),
    "Flip": ("faction", "cost"),
    "Hero": ("faction", "cost"),
    "Evo": ("faction", "cost", "b_power", "damage", "evolves_from"),
    "Character": ("faction", "b_power", "damage", "cores"),
    CORE: ("cores",),
}
_ALLOWED = {"Character": ("cost",), CORE: ("b_power", "damage", "cost")}
"""Besides those needed."""
_CORE_BONUSES = {Stat.POWER: "bonus_power", Stat.DAMAGE: "bonus_damage"}
_CORE_KEYWORDS = {Stat.FROST: "frost_strike", Stat.SHADOWSTRIKE: "shadow_strike"}


@dataclass(frozen=True)
class _CoreSymbols:
    def read(self, text: str) -> str:
        return "+".join(_CORE_TYPES.read(symbol.strip(" []")) for symbol in text.split("+"))


COLUMNS = (
    Column("id", Text(40)),
    Column("name", Text(), ("Имя", "Название"), about="Names repeat, so keep the id."),
    Column("faction", Choice(tuple(FACTIONS.values())), about="Empty for a core."),
    Column("type", Choice(tuple(_NEEDED)), about="A BakuCore is of type Core.", synonyms=("card type",)),
    Column(
        "cost",
        Whole(0, LARGEST_COUNT, words=("X",)),
        step=1,
        about="In Energy, or X.",
        synonyms=("energy", "energy cost"),
    ),
    Column(
        "b_power",
        Whole(-LARGEST_CHANGE, LARGEST_CHANGE),
        headers=("power", "B"),
        step=100,
        about="Of a Character, an Evo or a core.",
    ),
    Column(
        "damage",
        Whole(-LARGEST_CHANGE, LARGEST_CHANGE),
        headers=("damage rating", "D"),
        step=1,
        about="Of a Character, an Evo or a core.",
        synonyms=("attack", "dmg"),
    ),
    Column("cores", _CoreSymbols(), about="A Character's two symbols, such as Fist+Helix, or a core's one type."),
    Column("evolves_from", Text(), about="An Evo's Character: its id, or its faction and name."),
    Column("effect", Text(LONGEST_EFFECT), synonyms=("ability", "abilities")),
    Column("aliases", Text()),
)
EFFECT_GUIDE = (
    "An effect is steps parted by commas. An Action or a Flip does them. On other cards they always hold.",
    "'on EVENT: STEPS' is a trigger, and 'price: STEPS' changes the card's own price. Semicolons part such clauses.",
)


def core_choices() -> list[str]:
    kinds = _CORE_WORDS.values()
    return [*kinds, *map("+".join, product(kinds, repeat=2))]


def type_of(card: Card) -> CardType:
    """A core's text reads as that of the Character that holds it."""
    return CardType.CHARACTER if card["type"] == CORE else member(CardType, card["type"])


def program_of(card: Card) -> Program:
    return compile_effect(card["effect"], type_of(card))


def is_an_effect(text: str) -> bool:
    return NOTATION.fits(text) and any(succeeds(compile_effect, text, kind) for kind in CardType)


def faction_set(card: Card) -> int:
    return 1 << member(Faction, card["faction"])


def printed_cost(card: Card) -> int:
    """B5.3: X is 0."""
    return card["cost"] if isinstance(card["cost"], int) else 0


def symbols_of(card: Card) -> tuple[CoreType, ...]:
    return _symbols_in(card.values["cores"])


@lru_cache(maxsize=4096)
def _symbols_in(text: str) -> tuple[CoreType, ...]:
    return tuple(member(CoreType, symbol) for symbol in text.split("+"))


def names_of(card: Card) -> set[str]:
    """B9: what follows a comma is no part of the name that a card asks for."""
    names = {card.name, card.shipped["name"]} if card.shipped else {card.name}
    return {fold(each) for name in names for each in (name, name.split(",")[0])}


def passes(card: Card, wanted: CardFilter) -> bool:
    return (
        (not wanted.types or type_of(card) in wanted.types)
        and (not wanted.factions or bool(faction_set(card) & wanted.factions))
        and wanted.cheapest <= printed_cost(card) <= wanted.dearest
        and (not wanted.name or fold(wanted.name) in names_of(card))
    )


def core_of(card: Card) -> Core:
    core, program = Core.new(), program_of(card)
    core.type, core.power, core.damage = symbols_of(card)[0], card["b_power"] or 0, card["damage"] or 0
    if program.traits or program.triggers:
        raise InputError("a core has no triggers or traits")
    bonus_end = 0
    for index, step in enumerate(program.standing):
        is_change = step.op == Op.CHANGE and step.who == Who.THIS and step.counter == Counter.ONE
        field = (_CORE_BONUSES if index < bonus_end else _CORE_KEYWORDS).get(step.stat, "")
        if step.op == Op.TEST and step.counter == Counter.FACTION and step.low == 1 and not bonus_end:
            core.bonus_factions, bonus_end = step.counted, step.jump
        elif is_change and field and not getattr(core, field):
            setattr(core, field, step.amount)
        else:
            cause = "a core can have 'frost +N', 'shadowstrike', and one 'if FACTIONS then' with power and damage"
            raise error_at(card["effect"], step.position, cause)
    return core


def _check_values(card: Card) -> Problems:
    problems, kind = Problems(), card["type"]
    for column in ("faction", "cost", "b_power", "damage", "cores", "evolves_from"):
        place = f"{card.place(column, 'type')}: {card.name} is of type {kind}, so it"
        if card[column] is None and column in _NEEDED[kind]:
            problems.append(f"{place} needs a value for {column}")
        elif card[column] is not None and column not in (*_NEEDED[kind], *_ALLOWED.get(kind, ())):
            problems.append(f"{place} has no {column}")
        elif column == "cost" and kind in _ALLOWED and card[column]:
            problems.append(f"{place} costs nothing")
        elif column in ("b_power", "damage") and kind != CORE and (card[column] or 0) < 0:
            problems.append(f"{place} cannot have a {column} below 0")
        elif column == "cores" and card[column] and len(symbols_of(card)) != (1 if kind == CORE else 2):
            problems.append(f"{place} needs {'one core type' if kind == CORE else 'two core symbols, joined by +'}")
    return problems


def _check_effect(card: Card, cards: CardTable) -> None:
    if card["type"] == CORE:
        core_of(card)
    for step in program_of(card):
        if step.cards.name:
            likeliest_first = chain(cards.named(step.cards.name), cards)
            others = (other for other in likeliest_first if other["type"] not in (CORE, None) and other["faction"])
            if not any(passes(other, step.cards) for other in others):
                raise unknown("card", step.cards.name, (other.name for other in cards if other["type"] != CORE))
        if (step.op == Op.SPLIT or step.counter == Counter.X) and card["cost"] != "X":
            raise error_at(card["effect"], step.position, "this needs a cost of X")


def check_cards(cards: CardTable) -> None:
    problems = Problems()
    for card in cards:
        if card["type"] is None:
            problems.append(f"{card.place('type')}: {card.name} needs a value for type")
        elif faults := _check_values(card):
            problems += faults
        else:
            # The shipped effects are sound, and compiling them all would slow every run with a --set.
            if card.values != card.shipped:
                with problems.at(f"{card.place('effect', 'cost')}: {card.name}"):
                    _check_effect(card, cards)
            if card["type"] == "Evo":
                with problems.at(f"{card.place('evolves_from')}: {card.name}"):
                    character_under(card, cards)
    problems.raise_any()
