"""K1: the classes of card, the table's columns, and what makes a card valid."""

from simcore.cards.notation import LONGEST_EFFECT
from simcore.contract.cards import Card, CardTable, Column
from simcore.contract.values import Choice, Text, Whole
from simcore.errors import InputError, Problems, fold, unknown
from simcore.games.bionicle.cards.notation import LARGEST_VALUE, compile_effect
from simcore.games.bionicle.records.board import MAKUTA, SPIRIT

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
    "An effect is TARGET: STEP, STEP, with up to four steps. 'within N' after the target limits the distance.",
    "'always: CHANGE' is passive. A card may have one of each kind, parted by a semicolon.",
    "Эффект пишется по-английски: ЦЕЛЬ: ШАГ, ШАГ. «within N» задаёт дальность, «always» означает постоянный эффект.",
)
HEADINGS = dict.fromkeys(("great spirit", "masks", "великий дух", "макута", "маски"), "")


def mask_choices(cards: CardTable) -> list[str]:
    return [_BY_CHOICE[0], *(card.name for card in cards if not is_warrior(card))]


def is_warrior(card: Card) -> bool:
    return card["class"] in WARRIOR_SIDES


def chooses_mask(warrior: Card) -> bool:
    return fold(warrior["mask"] or "") in _BY_CHOICE


def named_mask(warrior: Card, cards: CardTable) -> Card | None:
    return None if not warrior["mask"] or chooses_mask(warrior) else find_mask(warrior, warrior["mask"], cards)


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
            compile_effect(card["effect"])
        if is_warrior(card):
            with problems.at(card.place("mask", "class")):
                named_mask(card, cards)
    problems.raise_any()
