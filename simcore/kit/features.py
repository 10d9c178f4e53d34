"""What a learned player is told in a game with piles or named actions: its fields, and what the cards' columns say.

A pile is described by its size, by the total, the highest and the top card's value in each column of numbers, and by
its count of each word. The cards that are out of sight count as one more pile for each owner.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simcore.compiler.jit import specialise
from simcore.contract.features import Describer, Shape, kinds, packed_group, scale
from simcore.contract.kernel import Kernel
from simcore.contract.records import Int64, array_of, record_type
from simcore.errors import InputError
from simcore.kit import feature_templates as templates
from simcore.kit.card_pool import CardPool
from simcore.kit.feature_templates import Figure
from simcore.kit.layout import Layout
from simcore.kit.named_actions import wordings_of
from simcore.kit.piles import Owner
from simcore.players.learned.fields import MOST_NUMBERS, NumberGroups
from simcore.players.learned.network import MOST_ROWS, Row

_MOST_WORDS, _MOST_NAMES = 32, 64
"""A column with more is not a category that could be learned."""
_MOST_COUNTED = 6
_CARD_ROLES = ("card", "target")


def _traits_of(pool: CardPool) -> tuple[list[str], NDArray[np.int64]]:
    columns = [*pool.categories, "name"]
    labels, table = list[str](), np.full((len(columns), len(pool.codes)), -1, np.int64)
    for place, column in enumerate(columns):
        words = {code: word for word, code in pool.words_in(column).items() if code}
        for code, word in words.items() if len(words) <= (_MOST_NAMES if column == "name" else _MOST_WORDS) else ():
            table[place, code] = len(labels)
            labels.append(f"{column}={word}".replace("/", " "))
    return labels, table


def _summary_paths(pile: str, columns: Sequence[str], figures: int) -> list[str]:
    return [
        f"{pile}.size",
        *(f"{pile}.{column}.{each.name.lower()}" for column in columns for each in [*Figure][:figures]),
    ]


def describer_for(game: Kernel, declared: Any, layout: Layout) -> Describer:
    pool, piles, numbers = layout.pool, layout.piles, NumberGroups(game)
    columns, (traits, trait_table) = [*pool.numbers, *pool.fractions], _traits_of(pool)
    own = ("piles", "sizes", "unseen")
    names: dict[str, Any] = game.names() | {
        "note_public": numbers.noter("public", game.state.fields["public"], own),
        "note_private": numbers.noter("private", game.private, own),
        "ACTION_NUMBER": numbers.place("action.number"),
        "FIRST_OF_A_CARD": len(numbers.paths),
    }
    numbers.paths += (f"{role}.{column}" for role in _CARD_ROLES for column in columns)

    secret = [place for place in piles.places if place.field.part != "public"]
    names["FIRST_SIZE"], names["SECRET"] = len(numbers.paths), np.array([each.number for each in secret], np.int64)
    numbers.paths += (f"{each.field.part}.{each.title}[{each.side}].size" for each in secret)

    public, private = ([each for each in piles.places if each.field.part == part] for part in ("public", "private"))
    seen = {f"{each.title}[{each.side}]": each.number for each in public}
    seen |= {f"own {each.title}": each.number - piles.room["hidden"] for each in private if each.side == 0}
    summaries = [*seen, *(f"unseen of {owner.name.lower()}" for owner in Owner)] if piles.fields else []
    has_room = len(numbers.paths) + len(summaries) * (1 + len(columns) * len(Figure)) <= MOST_NUMBERS // 2
    figures = len(Figure) if has_room else 1
    names |= {"FIRST_SUMMARY": len(numbers.paths), "SEEN": np.array([*seen.values()], np.int64), "FIGURES": figures}
    numbers.paths += (path for pile in summaries for path in _summary_paths(pile, columns, figures))

    groups: dict[str, Shape] = numbers.groups()
    for name, size, more in (
        (
            "TRAIT_COUNTS",
            _MOST_COUNTED,
            {f"{pile}:{trait}": scale(_MOST_COUNTED) for pile in summaries for trait in traits},
        ),
        ("CARD_TRAITS", 1, {f"{role}:{trait}": kinds(1) for role in _CARD_ROLES for trait in traits}),
        (
            "ACTION_NAMES",
            len(wordings_of(declared)),
            {f"action:{n}".replace("/", " "): kinds(1) for n in wordings_of(declared)},
        ),
    ):
        names[name] = packed_group(sum(shape.rows for shape in groups.values()), size)
        groups |= more
    if Row.FEATURES + sum(shape.rows for shape in groups.values()) > MOST_ROWS:
        raise InputError("this game has too many piles, columns and categories for a player to learn from")

    names |= {"WHOLES": len(pool.numbers), "COLUMNS": len(columns), "TRAIT_COUNT": len(traits), "TRAITS": trait_table}
    names["Notes"] = record_type(
        "Notes",
        cards=Int64,
        figures=array_of(Int64, len(columns) or 1, len(Figure)),
        traits=array_of(Int64, len(traits) or 1),
    )
    for name, template in {
        "add_card": templates.add_to_summary,
        "note_summary": templates.note_one_summary,
        "note_piles": templates.note_all_piles if piles.fields else templates.note_no_piles,
        "note_card": templates.note_one_card if layout.has_pool else templates.note_no_card,
    }.items():
        names[name] = specialise(template, game.name, names, cached=False)
    position, action = (
        specialise(each, game.name, names, True, False)
        for each in (templates.describe_position, templates.describe_action)
    )
    return Describer(groups, names["Notes"], position, action, sides_alike=False, is_general=True)
