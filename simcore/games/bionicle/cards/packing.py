"""Compiles each card once, and drafts matches of checked squads for `assembly`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from simcore.cards.library import Compiled, Library, compiled_once, digest_of, drafted, field_of
from simcore.contract.cards import Card
from simcore.contract.kernel import Drafts
from simcore.contract.rules import Rules
from simcore.contract.status import NOBODY
from simcore.games.bionicle.cards.clause_records import record_of
from simcore.games.bionicle.cards.squads import Member, Squad
from simcore.games.bionicle.cards.table import KEY_CLASSES, MASK_CLASSES, effect_of, is_called, is_warrior
from simcore.games.bionicle.notation import parsed
from simcore.games.bionicle.options import pack_options
from simcore.games.bionicle.records.board import NOWHERE
from simcore.games.bionicle.records.clauses import Clause
from simcore.games.bionicle.records.drafts import Draft, LibraryCard
from simcore.games.bionicle.records.tables import LARGEST_SQUAD, MOST_RESERVES, NO_KIND, SIDE_SHIFT, WARRIORS

_MASK_KINDS = {name: kind for kind, name in enumerate(dict.fromkeys(MASK_CLASSES.values()), NO_KIND + 1)}


def numbered(squads: Sequence[Squad]) -> Iterator[tuple[int, Member]]:
    """Each member, with its number in the kernel."""
    for side, squad in enumerate(squads):
        yield from enumerate(squad.members, start=side << SIDE_SHIFT)


def warrior_cards(squads: Sequence[Squad]) -> dict[int, Card]:
    """By their places in the tables."""
    cards = {number: member.warrior for number, member in numbered(squads)}
    for side, squad in enumerate(squads):
        cards |= enumerate(squad.reserves(), start=WARRIORS + side * MOST_RESERVES)
    return cards


_Sets = tuple[tuple[tuple[str, ...], int], ...]
"""Each group of names in an effect, and the set of the match's cards that it means."""


class _Naming(NamedTuple):
    """A card whose effect names others. It is compiled for one match, since their places differ."""

    card: Card
    sets: _Sets


def drafts_of(matches: Sequence[Sequence[Squad]], rules: Rules) -> Drafts:
    library = Library(_compiled, LibraryCard, Clause)

    known: dict[int, bytes] = {}
    """By the identity of a squad, since one is often in many of the matches."""

    def draft_of(squad: Squad, match: Sequence[Squad]) -> bytes:
        """In the order of the fields of `SquadDraft`."""

        def place_in_match(card: Card) -> int:
            groups = effect_of(card).name_groups
            return library[_Naming(card, tuple(_sets(groups, match))) if groups else card]

        members, place = squad.members, place_in_match if (names_others := squad.names_others) else library.__getitem__
        fields = (
            field_of([place(each.warrior) for each in members], LARGEST_SQUAD, NOBODY),
            field_of([place(each.mask) if each.mask else NOBODY for each in members], LARGEST_SQUAD, NOBODY),
            field_of([NOWHERE if each.cell is None else each.cell for each in members], LARGEST_SQUAD, NOWHERE),
            field_of([place(card) for card, _ in squad.deck], MOST_RESERVES, NOBODY),
            field_of([copies for _, copies in squad.deck], MOST_RESERVES),
        )
        return b"".join(fields) if names_others else known.setdefault(id(squad), b"".join(fields))

    squads = [known.get(id(squad)) or draft_of(squad, match) for match in matches for squad in match]
    return library.drafts(drafted(Draft, pack_options, rules, squads))


def _sets(groups: Sequence[tuple[str, ...]], squads: Sequence[Squad]) -> Iterator[tuple[tuple[str, ...], int]]:
    cards = warrior_cards(squads).items()
    for names in groups:
        yield names, sum(1 << index for index, card in cards if any(map(partial(is_called, card), names)))


@compiled_once
def _compiled(key: Card | _Naming) -> Compiled:
    card, sets = key if isinstance(key, _Naming) else (key, ())
    record, effect = LibraryCard.new(), effect_of(card)
    printed, specials = record.printed, list(effect.clauses)
    printed.tag, printed.life = card.tag, effect.life
    printed.mask_kind = _MASK_KINDS.get(MASK_CLASSES.get(card["class"], card["class"]), NO_KIND)
    if is_warrior(card):
        printed.life, printed.strike, printed.move = card["life"] + effect.life, card["strike"], card["move"]
    for stat, change in enumerate(effect.always):
        printed.always[stat] = change
    plain = [specials.pop(specials.index(clause)) for clause in [each for each in specials if each.is_plain_use][:1]]
    record.effect, record.has_plain_use = digest_of(card["effect"] or ""), bool(plain)
    record.has_specials = bool(specials or effect.life)
    record.is_key_unit, record.is_queens = card["class"] in KEY_CLASSES, card["class"] == "queens"
    clauses = [_clause(clause, place, sets) for place, clause in (*enumerate(plain), *enumerate(specials))]
    for clause in specials:
        record.timings |= 1 << clause.timing
        for step in clause.steps:
            record.stats_against |= bool(step.against) << step.stat
            record.untils |= 1 << step.until
    return Compiled.of(record, clauses)


@compiled_once
def _clause(clause: parsed.Clause, place: int, sets: _Sets) -> Clause:
    """Cards that differ only in their numbers share it."""
    record = record_of(clause, lambda names: dict(sets).get(names, 0))
    record.place = place
    return record
