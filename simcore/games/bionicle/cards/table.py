"""K1: the classes of card, the table's columns, and what makes a card valid."""

from typing import cast

from simcore.cards.notation import LONGEST_EFFECT
from simcore.contract.cards import Card, CardTable, Column
from simcore.contract.values import Choice, Text, Whole
from simcore.errors import InputError, Problems, did_you_mean, fold, quoted, unknown, warn
from simcore.games.bionicle.notation.parsed import Effect
from simcore.games.bionicle.notation.reader import read_effect
from simcore.games.bionicle.records.board import MAKUTA, SPIRIT
from simcore.games.bionicle.records.clauses import LARGEST_VALUE, Aim

WARRIOR_SIDES = {
    "toa": SPIRIT,
    "turaga": SPIRIT,
    "matoran": SPIRIT,
    "queens": MAKUTA,
    "rahi": MAKUTA,
    "bohrok": MAKUTA,
    "bohrok-va": MAKUTA,
}
MASK_CLASSES = {
    "toa": "great-kanohi",
    "turaga": "noble-kanohi",
    "matoran": "matoran-kanohi",
    "bohrok": "krana",
    "bohrok-va": "krana",
    "rahi": "infected-kanohi",
}
"""K1.5: what each class wears."""
KEY_CLASSES = ("toa", "turaga")

_RUSSIAN_CLASSES = {
    "toa": ("Тоа",),
    "turaga": ("Турага", "Тураги"),
    "matoran": ("Маторан", "Матораны"),
    "queens": ("Королевы",),
    "rahi": ("Рахи",),
    "bohrok": ("Борок", "Бороки"),
    "bohrok-va": ("Борок Ва", "Бороки Ва"),
    "great-kanohi": ("Великая канохи", "Великие канохи"),
    "noble-kanohi": ("Благородная канохи", "Благородные канохи"),
    "matoran-kanohi": ("Маторанская канохи", "Маторанские канохи"),
    "krana": ("Крана", "Краны"),
    "infected-kanohi": ("Заражённая канохи", "Заражённые канохи"),
}
_BY_CHOICE = ("choice", "by choice", "по выбору")
_SIDE_WORDS = {Aim.FRIEND: "a friend", Aim.FALLEN_FRIEND: "a friend", Aim.ENEMY: "an enemy"}
_WARRIOR_NUMBERS = ("life", "strike", "move")

_CLASSES = Choice(tuple(_RUSSIAN_CLASSES), {name: word for word, names in _RUSSIAN_CLASSES.items() for name in names})
_NUMBER = Whole(0, LARGEST_VALUE)

COLUMNS = (
    Column("id", Text(40), about="По нему строка находит карту. Новый id добавляет карту."),
    Column("name", Text(), ("Имя", "Название"), about="Имя. Русские имена тоже понятны."),
    Column(
        "class",
        _CLASSES,
        ("Класс",),
        about="The class of warrior or of mask.\nКласс воина или маски.",
        synonyms=("type", "card type", "тип"),
    ),
    Column("copies", _NUMBER, ("Количество", "Кол-во"), default=1, about="How many exist.\nСколько таких карт."),
    Column(
        "life",
        Whole(1, LARGEST_VALUE),
        ("Жизни", "Жизнь"),
        assumed=True,
        step=1,
        about="The wounds that kill it. Empty for a mask.\nЖизни. У маски пусто.",
        synonyms=("hp", "health", "hit points", "lives", "здоровье", "хп"),
    ),
    Column(
        "strike",
        _NUMBER,
        ("Удар",),
        assumed=True,
        step=1,
        about="The wounds that its strike deals. Empty for a mask.\nУдар. У маски пусто.",
        synonyms=("attack", "atk", "damage", "атака", "урон"),
    ),
    Column(
        "move",
        _NUMBER,
        ("Ход",),
        assumed=True,
        step=1,
        about="The cells that it can move. Empty for a mask.\nХод в клетках. У маски пусто.",
        synonyms=("speed", "movement", "скорость", "движение"),
    ),
    Column(
        "mask",
        Text(),
        ("Маска",),
        about="The mask that its card names, 'choice', or empty.\nМаска воина, «по выбору» или пусто.",
    ),
    Column(
        "effect",
        Text(LONGEST_EFFECT),
        ("Эффект", "Воздействие"),
        assumed=True,
        about="Способность или сила маски. Пусто: эффекта нет.",
        synonyms=("ability", "abilities", "способность"),
    ),
    Column("aliases", Text(), about="Другие имена, через |."),
)
EFFECT_GUIDE = (
    "An action is TARGET: STEP, STEP, with up to four steps. A card may have up to four clauses, parted by semicolons.",
    "Targets: self, friend, enemy, other, all friends, all enemies, empty cell, hidden enemy, fallen friend.",
    "Narrow a target by class, card, state or place: 'all wounded enemies bohrok within 2', 'enemy in line'.",
    "Steps: wound, heal, poison, cure, push, pull, close, lock, open, swap, jump, look, revive, summon CARD, "
    "steal mask, gain 2 actions, shield, strike +1. An amount may be dice: 'wound d6'.",
    "Triggers come first: when struck, on block, on hit, on kill, on death, on revival, each turn. "
    "For example, 'when struck: attacker wound 1'.",
    "So do limits: once per game, costs 2 actions. A step may have a condition: 'strike +2 if wounded'.",
    "'then' adds a second choice to an action: 'enemy within 1: wound 2; then friend within 2: heal 2'.",
    "'always:' is passive: 'always: flying', 'always: heal 1', 'always: all friends within 1 strike +1'.",
    "Эффект пишется по-английски: ЦЕЛЬ: ШАГ, ШАГ. «within N» задаёт дальность, «always» означает постоянный эффект, "
    "а «when struck» или «on death» в начале — событие, при котором он срабатывает.",
)
HEADINGS = dict.fromkeys(("great spirit", "masks", "великий дух", "макута", "маски"), "")


def mask_choices(cards: CardTable) -> list[str]:
    return [_BY_CHOICE[0], *(card.name for card in cards if not is_warrior(card))]


def is_warrior(card: Card) -> bool:
    return card["class"] in WARRIOR_SIDES


def effect_of(card: Card) -> Effect:
    return read_effect(card.values["effect"])


def _callings(card: Card) -> list[str]:
    kind, as_shipped = card["class"], card.shipped["name"] if card.shipped else card.name
    return [card.id, card.name, as_shipped, *card.aliases, kind, kind.replace("-", " "), *_RUSSIAN_CLASSES[kind]]


def is_called(card: Card, name: str) -> bool:
    """As an effect names a card or a class, in the singular or the plural."""
    return any(fold(name) in (fold(each), f"{fold(each)}s") for each in _callings(card))


def side_of(card: Card) -> int:
    wearer = next((name for name, worn in MASK_CLASSES.items() if worn == card["class"]), card["class"])
    return WARRIOR_SIDES[wearer]


def can_be_summoned(card: Card, side: int) -> bool:
    return WARRIOR_SIDES.get(card["class"]) == side and card["class"] != "queens"


def _check_names(card: Card, cards: CardTable) -> None:
    effect, side = effect_of(card), side_of(card)
    filters = [each for clause in effect.clauses for each in clause.selectors() if each.names]
    warriors = [each for each in cards if is_warrior(each)] if filters or effect.summons else []
    for name in (*(name for each in filters for name in each.names), *effect.summons):
        if not any(is_called(each, name) for each in warriors):
            question = did_you_mean(name, (calling for each in warriors for calling in _callings(each)))
            raise InputError(
                f"{quoted(name)} is not supported: no warrior or class of warriors has that name.{question}"
            )
    for name in effect.summons:
        if not any(is_called(each, name) and can_be_summoned(each, side) for each in warriors):
            raise InputError(
                f"it cannot summon {quoted(name)}: a side summons only its own warriors, and never the queens"
            )
    for selector in (each for each in filters if each.aim in _SIDE_WORDS):
        wanted = 1 - side if selector.aim == Aim.ENEMY else side
        for name in selector.names:
            if not any(is_called(each, name) and side_of(each) == wanted for each in warriors):
                whose = f"{_SIDE_WORDS[selector.aim]} of {card.name}"
                warn(f"{card.place('effect')}: {quoted(name)} is never {whose}, so that part of its effect is idle")


def chooses_mask(warrior: Card) -> bool:
    return fold(warrior.values["mask"] or "") in _BY_CHOICE


def named_mask(warrior: Card, cards: CardTable) -> Card | None:
    if (key := (named_mask.__name__, warrior)) not in cards.notes:
        has_none = not warrior["mask"] or chooses_mask(warrior)
        cards.notes[key] = None if has_none else find_mask(warrior, warrior["mask"], cards)
    return cast(Card | None, cards.notes[key])


def find_mask(warrior: Card, text: str, cards: CardTable) -> Card:
    """The mask that `text` means, if the warrior's class can wear it."""
    worn = MASK_CLASSES.get(warrior["class"])
    if worn is None:
        raise InputError(f"{warrior.name} can wear no mask")
    if not cards.matching(text):
        wearable = (name for card in cards if card["class"] == worn for name in (card.name, *card.aliases))
        raise unknown("mask", text, wearable, listed=False)
    mask = cards.find(text)
    if mask["class"] != worn:
        raise InputError(f"{warrior.name} wears {worn}, and {mask.name} is of class {mask['class']}")
    return mask


def unplayable(cards: CardTable) -> set[str]:
    fieldable = set[str]()
    for warrior in filter(is_warrior, cards):
        named = named_mask(warrior, cards)
        brought = [warrior, named] if named else [warrior]
        if all(card["copies"] for card in brought):
            fieldable.update(card.id for card in brought)
            if chooses_mask(warrior):
                worn = MASK_CLASSES.get(warrior["class"])
                fieldable.update(card.id for card in cards if card["class"] == worn and card["copies"])
    return {card.id for card in cards} - fieldable


def check_cards(cards: CardTable) -> None:
    problems = Problems()
    for card in cards:
        if empty := [column for column in ("class", "copies") if card[column] is None]:
            problems += (f"{card.place(column)}: {card.name} needs a value for {column}" for column in empty)
            continue
        for column in (*_WARRIOR_NUMBERS, "mask"):
            if not is_warrior(card) and card[column] is not None:
                problems.append(f"{card.place(column, 'class')}: {card.name} is a mask, so it has no {column}")
            elif is_warrior(card) and card[column] is None and column in _WARRIOR_NUMBERS:
                problems.append(
                    f"{card.place(column, 'class')}: {card.name} is a warrior, so it needs a value for {column}"
                )
        with problems.at(f"{card.place('effect')}: {card.name}"):
            _check_names(card, cards)
        if is_warrior(card):
            with problems.at(card.place("mask", "class")):
                named_mask(card, cards)
    problems.raise_any()
