"""Changes to a squad: warriors, masks and the formation."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from simcore.cards.editing import CardPool, Dimension, Lines, ListEditor
from simcore.contract.cards import Card, Lineup
from simcore.errors import InputError
from simcore.games.bionicle.cards.drafts import NEEDED_CLASSES, SpareCards, parts_of
from simcore.games.bionicle.cards.mixes import dimensions_of
from simcore.games.bionicle.cards.random_squads import well_made_squad
from simcore.games.bionicle.cards.squads import SIDE_TITLES, Member, Squad, joined_line, squad_of
from simcore.games.bionicle.cards.table import chooses_mask, is_warrior, named_mask, side_of
from simcore.games.bionicle.records.board import COLUMNS, ROWS_A_SIDE, cell_at

_JOINING_SHARE = 0.6
"""Of newcomers to a squad with room, who take nobody's place."""
_USUAL_MIX_SHARE = 0.5
_LEAVING_SHARE, _FREEING_SHARE, _DOUBLING_SHARE = 0.15, 0.2, 0.3


class SquadEditor(ListEditor):
    _latest_spare: SpareCards | None = None
    """A search makes hundreds of changes in a row from one stock."""

    def lines(self, lineup: Squad) -> Lines:
        return [member.line for member in lineup.members]

    def spelled(self, line: str) -> str:
        def named(text: str) -> str:
            card = self.cards.find(text)
            is_plain = self.cards.matching(card.name) == [card] and not {*"+@#"} & {*card.name}
            return card.name if is_plain else card.id

        warrior, mask, cell = parts_of(line)
        return joined_line(named(warrior), mask and named(mask), cell)

    def stock(self, lineup: Squad, owned: Counter[str] | None) -> Mapping[str, int]:
        """A warrior that is owned comes with the mask that its card names."""
        if owned is not None:
            masks = (named_mask(self.cards.find(card), self.cards) for card in owned.elements())
            owned = owned | Counter(mask.id for mask in masks if mask)
        return {
            card.id: min(card["copies"], card["copies"] if owned is None else owned[card.id]) for card in self.cards
        }

    def _spare_cards(self, lineup: Squad, pool: CardPool) -> SpareCards:
        assert lineup.side is not None
        latest = self._latest_spare
        if latest is None or latest.stock is not pool.stock or latest.side != lineup.side:
            latest = self._latest_spare = SpareCards(self.cards, pool.stock, lineup.side)
        return latest

    def newcomers(self, lineup: Squad, pool: CardPool) -> list[Card]:
        spare_cards = self._spare_cards(lineup, pool)
        masks = (mask for member in lineup.members for mask in spare_cards.masks(member.warrior, ()))
        return list({card.id: card for card in (*spare_cards.warriors(lineup.members), *masks)}.values())

    def _weak(self, members: list[Member], among: list[Member], pool: CardPool) -> int:
        line = pool.weak_one([member.line for member in among or members])
        return [member.line for member in members].index(line)

    def bring_in(self, lineup: Squad, card: Card, pool: CardPool) -> Lines:
        return [member.line for member in self._with(list(lineup.members), card, self._spare_cards(lineup, pool), pool)]

    def _with(self, members: list[Member], card: Card, spare_cards: SpareCards, pool: CardPool) -> list[Member]:
        if not is_warrior(card):
            wearers = [each for each in members if spare_cards.offers(each.warrior, card) and each.mask != card]
            place = self._weak(members, wearers, pool)
            givers = [index for index, each in enumerate(members) if each.mask == card]
            if givers and len(givers) >= pool.stock[card.id]:
                members[givers[0]] = replace(members[givers[0]], mask=members[place].mask)
            members[place] = replace(members[place], mask=card)
            return members
        cell, is_queens = None, card["class"] == "queens"
        if is_queens or len(members) >= self.rules["squad_size"] or pool.dice.random() > _JOINING_SHARE:
            rivals = [
                each for each in members if (each.warrior["class"] == "queens") == is_queens and each.warrior != card
            ]
            cell = members.pop(self._weak(members, rivals, pool)).cell
        return [*members, spare_cards.recruit(card, members, pool.dice, cell)]

    def shake(self, lineup: Squad, pool: CardPool) -> Lines:
        """One warrior fewer, more copies of one, or one on another cell."""
        members, dice, spare_cards = list(lineup.members), pool.dice, self._spare_cards(lineup, pool)
        place, chance = dice.randrange(len(members)), dice.random()
        if chance < _LEAVING_SHARE:
            del members[self._weak(members, members, pool)]
        elif chance < _LEAVING_SHARE + _DOUBLING_SHARE and members[place].warrior in spare_cards.warriors(members):
            warrior = members[place].warrior
            for _ in range(min(2, spare_cards.warriors(members).count(warrior))):
                members = self._with(members, warrior, spare_cards, pool)
        elif members[place].cell is not None and dice.random() < _FREEING_SHARE:
            members[place] = replace(members[place], cell=None)
        else:
            cell = cell_at(spare_cards.side, dice.randrange(ROWS_A_SIDE), dice.randrange(COLUMNS))
            members = [replace(each, cell=members[place].cell) if each.cell == cell else each for each in members]
            members[place] = replace(members[place], cell=cell)
        return [member.line for member in members]

    def mended(self, lineup: Squad, pool: CardPool) -> Lines:
        spare_cards, locked = (
            self._spare_cards(lineup, pool),
            [self.cards.find(card) for card in pool.locked.elements()],
        )
        for card in locked:
            if side_of(card) != spare_cards.side:
                raise InputError(f"{card.name} is not for {SIDE_TITLES[spare_cards.side]}")
        old, members = list(lineup.members), list[Member]()

        def enlist(wanted: list[Card], mask: Card | None = None) -> None:
            """One of the wanted warriors, if possible one of the old squad, in its old place."""
            spare = [card for card in pool.shuffled(spare_cards.warriors(members)) if card in wanted]
            if not spare:
                lacking = (
                    f"warrior to wear {mask.name}"
                    if mask
                    else wanted[0].name
                    if len(wanted) == 1
                    else wanted[0]["class"]
                )
                raise InputError(f"there is no {lacking} left to field")
            known = next((each for each in old if each.warrior in spare), None)
            members.append(replace(old.pop(old.index(known)) if known else Member(spare[0], None, None, ""), mask=mask))

        for card in filter(is_warrior, locked):
            enlist([card])
        for mask in (card for card in locked if not is_warrior(card)):
            wearers = [
                each
                for each in self.cards
                if is_warrior(each) and (named_mask(each, self.cards) == mask or spare_cards.offers(each, mask))
            ]
            bare = next(
                (index for index, each in enumerate(members) if each.warrior in wearers and not each.mask), None
            )
            if bare is None:
                enlist(wearers, mask)
            else:
                members[bare] = replace(members[bare], mask=mask)
        for name in NEEDED_CLASSES[spare_cards.side]:
            if not any(each.warrior["class"] == name for each in members):
                enlist([card for card in self.cards if card["class"] == name])
        while len(members) < len(lineup.members) and (
            spare := [c for c in spare_cards.warriors(members) if c["class"] != "queens"]
        ):
            enlist(spare)
        for index, member in enumerate(members):
            former = [
                each.mask
                for each in lineup.members
                if each.warrior == member.warrior and each.mask in spare_cards.masks(member.warrior, members)
            ]
            if not member.mask and chooses_mask(member.warrior) and former:
                members[index] = replace(member, mask=former[0])
        return [member.line for member in members]

    def at_random(self, like: Squad, dice: random.Random) -> Lines:
        """Of one of the usual mixes of classes, or of any warriors. It is mostly of full size."""
        dimensions, largest = self.dimensions(like), self.rules["squad_size"]
        if dice.random() < _USUAL_MIX_SHARE:
            return dimensions["classes"].sample(dice.choice(dimensions["classes"].mixes), dice)
        return dimensions["size"].sample(str(min(largest, dice.randint(largest // 2 + 1, largest * 5 // 4))), dice)

    def well_made(self, like: Squad, favour: Mapping[str, float], dice: random.Random) -> Lines:
        assert like.side is not None
        spare_cards = SpareCards(self.cards, self.stock(like, None), like.side)
        return well_made_squad(spare_cards, self.rules["squad_size"], favour, dice)

    def stand_ins(self, lineup: Squad) -> list[Card]:
        assert lineup.side is not None
        spare = SpareCards(self.cards, self.stock(lineup, None), lineup.side).warriors(lineup.members)
        return self.by_ordinariness([card for card in spare if card["class"] not in NEEDED_CLASSES[lineup.side]])

    def swapped(self, lineup: Squad, card: Card, stand_in: Card) -> Lineup:
        """The stand-in takes over the cell and the mask, even one of another class.

        Otherwise the mask's worth would be counted as the warrior's.
        """
        if not (is_warrior(card) and is_warrior(stand_in)):
            raise InputError("only a warrior has a stand-in")
        kept = [each for each in lineup.members if each.warrior.id != card.id]
        new = [replace(each, warrior=stand_in) for each in lineup.members if each.warrior.id == card.id]
        lines = [each.line for each in (*kept, *(replace(each, mask=None) for each in new))]
        legal = SquadEditor(self.game, self.cards, {**self.rules, "mask_choice": "optional"}).build(lines, lineup)
        return squad_of(legal.source, cast(int, legal.side), [*kept, *new], self.cards)

    def dimensions(self, lineup: Squad) -> Mapping[str, Dimension]:
        assert lineup.side is not None
        return dimensions_of(lineup, SpareCards(self.cards, self.stock(lineup, None), lineup.side), self.rules)
