"""Compiles single steps and conditions."""

from dataclasses import replace
from typing import Any

from lark import Token, Tree

from simcore.cards.notation import error_at, number
from simcore.games.bakugan.cards.notation.grammar import (
    NAMED_BAKUGAN,
    branch,
    member,
    own_words,
    phrase,
    position_of,
    set_named,
    token,
)
from simcore.games.bakugan.cards.notation.program import NO_LIMIT, CardFilter, Instruction
from simcore.games.bakugan.records.terms import (
    ALL_CORE_TYPES,
    EVERY,
    NUMBERED_STATS,
    CardType,
    Counter,
    Op,
    Stat,
    Who,
    Zone,
)

LARGEST_CHANGE = 9999
LARGEST_COUNT = 99

_OPS = {
    "burn enemy": Op.BURN,
    "recharge all": Op.RECHARGE,
    "burn down to": Op.BURN_DOWN,
    "energize top uncharged": Op.ENERGIZE_TOP,
    "victor by damage": Op.BY_DAMAGE,
    "flip a coin": Op.COIN,
    "retract all afterwards": Op.RETRACT_AFTER,
}
_ZONES = {
    Op.DISCARD: (Zone.HAND, Zone.ENEMY_HAND),
    Op.ENERGIZE: (Zone.HAND, Zone.DISCARDS, Zone.PLAY, Zone.THIS),
    Op.SHUFFLE: (Zone.HAND, Zone.DISCARDS, Zone.THIS),
    Op.SEARCH: (Zone.DECK,),
    Op.PLAY: (Zone.HAND, Zone.ENEMY_HAND, Zone.DISCARDS, Zone.TOP, Zone.THIS),
    Op.COPY: (Zone.DISCARDED, Zone.TOP, Zone.ENEMY_TOP, Zone.IT),
    Op.DESTROY: (Zone.PLAY, Zone.THIS),
    Op.RETURN: (Zone.PLAY, Zone.DISCARDS, Zone.THIS),
    Op.BOTTOM: (Zone.HAND, Zone.DISCARDS, Zone.THIS),
    Op.CONTROL: (Zone.PLAY,),
    Op.NEGATE: (Zone.BATCH,),
    Op.REORDER: (Zone.TOP,),
}
"""Where each verb can take cards from. The first is meant if none is named."""
_NOT_FLIPS = (CardType.ACTION, CardType.HERO, CardType.EVO)


class StepCompiler:
    def __init__(self, text: str, card_type: CardType) -> None:
        self._text, self._has_bakugan = text, card_type in (CardType.EVO, CardType.CHARACTER)

    def step(self, tree: Tree[Token]) -> list[Instruction]:
        made = getattr(self, f"_{tree.data}")(tree)
        instructions: list[Instruction] = made if isinstance(made, list) else [made]
        for instruction in instructions:
            instruction.position = position_of(tree)
            if per := branch(tree, "per"):
                self._count(per.children[0], instruction)
        return instructions

    def condition(self, tree: Tree[Token]) -> Instruction:
        test = Instruction(Op.TEST, position_of(tree), low=1, high=NO_LIMIT)
        if phrase(tree) == "fury":
            return replace(test, counter=Counter.HAND, low=0, high=0)
        self._count(branch(tree, "counter"), test)
        if own_words(tree):
            comparison, bound = own_words(tree)[0], self._number(tree, 0, LARGEST_CHANGE)
            test.low, test.high = 0 if comparison == "<=" else bound, NO_LIMIT if comparison == ">=" else bound
        return test

    def narrow(self, tree: Any, instruction: Instruction) -> None:
        """Applies a filter, if there is one."""
        given: dict[str, Any] = {}
        value: Any
        for term in tree.children if tree else ():
            if branch(term, "factions"):
                key, value = "factions", set_named(branch(term, "factions"))
            elif types := branch(term, "types"):
                key, value = "types", tuple(sorted({member(CardType, phrase(each)) for each in types.children}))
            elif phrase(term) == "costing":
                key, value = "cheapest" if ">=" in own_words(term) else "dearest", self._number(term, 0, LARGEST_COUNT)
            elif phrase(term) == "named":
                key, value = "name", self._name(term)
            else:
                setattr(instruction, phrase(term).replace(" ", "_"), True)
                continue
            if key in given:
                raise error_at(self._text, position_of(term), "this is said twice. Join alternatives with '/'")
            given[key] = value
        instruction.cards = CardFilter(**given)

    def _number(self, tree: Tree[Token], low: int = 1, high: int = LARGEST_COUNT) -> int:
        """The tree's number. Without one, it said "all" or "any"."""
        found = token(tree, "NUMBER", "SIGNED")
        return EVERY if found is None else number(self._text, found, low, high)

    def _name(self, tree: Tree[Token]) -> str:
        found: Any = token(tree, "STRING")
        as_typed = self._text[found.start_pos : found.end_pos]
        return str(as_typed if as_typed.lower() == found else found)[1:-1].strip()

    def _count(self, tree: Tree[Token], instruction: Instruction) -> None:
        instruction.counter = member(Counter, phrase(tree) or "faction")
        instruction.counted = set_named(branch(tree, "factions", "core_types"))
        if instruction.counter in (Counter.CONTROL, Counter.COPIES):
            if instruction.op in (*_ZONES, Op.DISCOUNT):
                raise error_at(
                    self._text, position_of(tree), "this step cannot be counted by cards in play of one name"
                )
            if instruction.counter == Counter.CONTROL:
                instruction.cards = CardFilter((CardType.HERO,), name=self._name(tree))

    def _aim(self, tree: Any, instruction: Instruction, selection: Who) -> Instruction:
        """Sets whom a step works on. `selection` is what "a Bakugan" means for it."""
        if tree is None:
            instruction.who = Who.THIS if self._has_bakugan else selection
        elif phrase(tree) in NAMED_BAKUGAN:
            instruction.who = NAMED_BAKUGAN[phrase(tree)]
        else:
            words = own_words(tree)
            instruction.who = Who.ALL if "all" in words else selection
            instruction.other, instruction.older, instruction.non = "another" in words, "older" in words, "non" in words
            instruction.friendly, instruction.enemy = "friendly" in words, "enemy" in words
            instruction.factions = set_named(branch(tree, "factions"))
        if instruction.who == Who.THIS and not self._has_bakugan:
            raise error_at(self._text, position_of(tree), "only a Character or an Evo has a Bakugan that is 'this'")
        return instruction

    def _change(self, tree: Tree[Token]) -> Instruction:
        words = own_words(tree)
        change = Instruction(Op.SET_POWER if "=" in words else Op.CHANGE, stat=member(Stat, words[0]), amount=1)
        if change.stat in NUMBERED_STATS:
            change.amount = self._number(tree, -LARGEST_CHANGE, LARGEST_CHANGE)
        return self._aim(branch(tree, "who"), change, Who.LOSER if change.amount < 0 else Who.GAINER)

    def _split(self, tree: Tree[Token]) -> list[Instruction]:
        amounts = [number(self._text, word, 1, LARGEST_CHANGE) for word in own_words(tree) if word.type == "SIGNED"]
        shares = zip((Stat.POWER, Stat.DAMAGE), (Counter.FIRST_SHARE, Counter.SECOND_SHARE), amounts, strict=True)
        changes = [Instruction(Op.CHANGE, stat=stat, counter=share, amount=each) for stat, share, each in shares]
        return [Instruction(Op.SPLIT), *(self._aim(None, change, Who.GAINER) for change in changes)]

    def _plain(self, tree: Tree[Token]) -> Instruction:
        return Instruction(_OPS[phrase(tree)] if phrase(tree) in _OPS else member(Op, phrase(tree)), amount=1)

    def _amount(self, tree: Tree[Token]) -> Instruction:
        made, words = self._plain(tree), own_words(tree)
        made.amount = self._number(tree, low=int(made.op != Op.BURN_DOWN))
        made.enemy, made.uncharged = "enemy" in words, "uncharged" in words
        made.who = Who.ENERGY_OWNER if made.op == Op.BURN else Who.NOBODY
        return made

    def _stop(self, tree: Tree[Token]) -> Instruction:
        factions, cores = set_named(branch(tree, "factions")), set_named(branch(tree, "core_types"))
        return Instruction(Op.STOP, factions=factions, non="non" in own_words(tree), cores=cores)

    def _attack(self, tree: Tree[Token]) -> Instruction:
        return Instruction(Op.ATTACK, factions=set_named(branch(tree, "factions")), amount=self._number(tree))

    def _retract(self, tree: Tree[Token]) -> Instruction:
        return self._aim(branch(tree, "who"), Instruction(Op.RETRACT), Who.OPEN)

    def _core(self, tree: Tree[Token]) -> Instruction:
        words = own_words(tree)
        made = Instruction(member(Op, words[0]), amount=self._number(tree), optional="up" in words)
        made.cores = set_named(branch(tree, "core_types")) or ALL_CORE_TYPES
        if made.op == Op.ATTACH:
            return self._aim(branch(tree, "who"), made, Who.OPEN)
        if made.op == Op.SWAP:
            made.who = Who.THIS if self._has_bakugan else Who.ACTIVE
        elif made.op == Op.DETACH and made.amount != EVERY:
            made.who = Who.HOLDER
        return made

    def _discount(self, tree: Tree[Token]) -> Instruction:
        made = Instruction(Op.DISCOUNT, amount=self._number(tree))
        self.narrow(branch(tree, "filter"), made)
        return made

    def _take(self, tree: Tree[Token]) -> Instruction:
        quantity, zone, verb = branch(tree, "quantity"), branch(tree, "zone"), branch(tree, "verb")
        made = Instruction(member(Op, phrase(verb)) if verb else Op.ENERGIZE, uncharged="uncharged" in own_words(tree))
        made.zone = member(Zone, phrase(zone)) if zone else _ZONES[made.op][0]
        made.amount, made.optional = self._number(quantity), phrase(quantity) in ("up to", "any")
        if phrase(quantity) in ("this", "it"):
            if zone:
                raise error_at(self._text, position_of(zone), f"'{phrase(quantity)}' is one card, so it needs no zone")
            made.zone, made.amount = member(Zone, phrase(quantity)), 1
        if made.zone not in _ZONES[made.op]:
            zones = ", ".join(each.name.lower().replace("_", " ") for each in _ZONES[made.op])
            raise error_at(self._text, position_of(zone or tree), f"this step takes cards only from: {zones}")
        made.depth = self._number(zone, 1, 10) if made.zone in (Zone.TOP, Zone.ENEMY_TOP) else 0
        made.who = Who.CARD if made.zone in (Zone.PLAY, Zone.BATCH) and made.amount != EVERY else Who.NOBODY
        self.narrow(branch(tree, "filter"), made)
        if per := branch(quantity, "per"):
            self._count(per.children[0], made)
        if not made.cards.types and made.zone != Zone.THIS:
            implied = {Op.PLAY: _NOT_FLIPS, Op.COPY: (CardType.ACTION,), Op.CONTROL: (CardType.HERO,)}
            made.cards = replace(made.cards, types=implied.get(made.op, ()))
        return made
