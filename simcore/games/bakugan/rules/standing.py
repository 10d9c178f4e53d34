"""B6.5 and B6.7: continuous text, and the numbers of a Bakugan."""

from simcore.compiler.bits import contains, count, lowest, only_lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.state import TEAM_SHIFT, TEAM_SIZE, Public
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import CardType, Counter, Op, Stat, Who
from simcore.games.bakugan.rules.reading import (
    attacks_of,
    bit_of,
    controller_of,
    cores_of,
    count_controlled,
    factions_of,
    first_card,
    has_type_among,
    is_open,
    owner_of,
    team_cores,
    team_of,
)


@inlined
def fits(factions: int, wanted: int, non: bool) -> bool:
    return (factions & wanted != 0) != non


@inlined
def _count_team(public: Public, tables: Tables, step: Step, side: int) -> int:
    members = 0
    for place in range(TEAM_SIZE):
        members += factions_of(public, tables, (side << TEAM_SHIFT) + place) & step.counted != 0
    return members


@kernel
def count_standing(public: Public, tables: Tables, step: Step, side: int, bakugan: int) -> int:
    """A step's counter, if it is one that continuous text can use."""
    counter, player, enemy, this_turn = (
        step.counter,
        public.players[side],
        public.players[1 - side],
        public.turn.sides[side],
    )
    if counter == Counter.ONE:
        return 1
    if counter == Counter.HOLDING:
        return has_type_among(tables, cores_of(public, tables, bakugan), step.counted)
    if counter == Counter.HAND:
        return player.hand_count
    if counter == Counter.ENEMY_HAND:
        return enemy.hand_count
    if counter == Counter.HAND_DEFICIT:
        return max(0, enemy.hand_count - player.hand_count)
    if counter == Counter.ENERGY:
        return player.energy
    if counter == Counter.HEROES:
        return count_controlled(public, side, public.players[0].heroes, public.players[1].heroes)
    if counter == Counter.CONTROL or counter == Counter.COPIES:
        return count_controlled(public, side, step.cards[0], step.cards[1])
    if counter == Counter.DISCARDS:
        return player.discard_count
    if counter == Counter.DISCARDED_FLIPS:
        return count(player.discards & tables.of_type[CardType.FLIP][side])
    if counter == Counter.CARDS_PLAYED:
        return this_turn.played
    if counter == Counter.ACTIONS_PLAYED:
        return this_turn.actions_played
    if counter == Counter.FACTIONS_PLAYED:
        return count(this_turn.factions_played)
    if counter == Counter.DEAREST_PLAYED:
        return this_turn.dearest_played
    if counter == Counter.OPEN_BAKUGAN:
        return count(public.open & team_of(side))
    if counter == Counter.TEAM:
        return _count_team(public, tables, step, side)
    if counter == Counter.TEAM_CORES:
        return count(team_cores(public, side))
    if counter == Counter.TEAM_HOLDING:
        return has_type_among(tables, team_cores(public, side), step.counted)
    if counter == Counter.TURBO:
        return player.energy > enemy.energy
    if counter == Counter.DOMINATION:
        return count(team_cores(public, side)) > count(team_cores(public, 1 - side))
    if counter == Counter.CORES:
        return count(cores_of(public, tables, bakugan))
    if counter == Counter.FACTION:
        return factions_of(public, tables, bakugan) & step.counted != 0
    return is_open(public, bakugan) and count(public.open & team_of(bakugan >> TEAM_SHIFT)) == 1


@inlined
def next_in_force(public: Public, tables: Tables, index: int, side: int, bakugan: int) -> int:
    """The first step from `index` on whose conditions hold, in continuous text or a price. It may be the END."""
    while True:
        step = tables.steps[index]
        if step.op == Op.TEST:
            holds = step.low <= count_standing(public, tables, step, side, bakugan) <= step.high
            index = index + 1 if holds else step.jump
        elif step.op == Op.ELSE:
            index = step.jump
        else:
            return index


@inlined
def qualified(public: Public, tables: Tables, step: Step, side: int, bakugan: int) -> int:
    """Those of a set of Bakugan that a step's wording allows."""
    bakugan &= team_of(side) if step.friendly else team_of(1 - side) if step.enemy else -1
    bakugan &= ~public.turn.opened if step.older else -1
    rest = bakugan if step.factions else 0
    while rest:
        if not fits(factions_of(public, tables, lowest(rest)), step.factions, step.non):
            bakugan ^= only_lowest(rest)
        rest = without_lowest(rest)
    return bakugan


@kernel
def named_bakugan(public: Public, tables: Tables, step: Step, side: int, card: int, subject: int) -> int:
    """The set of Bakugan that a step names without a selection."""
    if step.who == Who.THIS:
        return 1 << tables.cards[card].bakugan if tables.cards[card].bakugan != NOBODY else 0
    if step.who == Who.IT:
        return 1 << subject
    if step.who == Who.ATTACKS:
        return 1 << attacks_of(side)
    if step.who == Who.ALL:
        return qualified(public, tables, step, side, team_of(0) | team_of(1))
    return 1 << public.players[side if step.who == Who.ACTIVE else 1 - side].active


@inlined
def _subject(public: Public, tables: Tables, card: int, side: int, bakugan: int) -> int:
    """Whom a card's conditions are about: its own Bakugan, or else the one affected."""
    if tables.cards[card].bakugan != NOBODY:
        return tables.cards[card].bakugan
    return public.players[side].active if bakugan == attacks_of(bakugan >> TEAM_SHIFT) else bakugan


@kernel
def strength(public: Public, tables: Tables, bakugan: int) -> tuple[int, int, int, bool, bool]:
    """Its B-Power, Damage Rating, FrostStrike, DoubleStrike and ShadowStrike."""
    top, changes = tables.cards[public.top[bakugan]], public.turn.changes[bakugan]
    power = (changes.base_power if changes.has_base else top.power) + changes.gains[Stat.POWER]
    damage, frost = top.damage + changes.gains[Stat.DAMAGE], changes.gains[Stat.FROST] + changes.losses[Stat.FROST]
    lost_power, lost_damage = changes.losses[Stat.POWER], changes.losses[Stat.DAMAGE]
    doubles, shadows = changes.gains[Stat.DOUBLESTRIKE] > 0, changes.gains[Stat.SHADOWSTRIKE] > 0

    places = cores_of(public, tables, bakugan)
    while places:
        core = tables.cores[public.known_cores[lowest(places)]]
        places = without_lowest(places)
        earned = core.bonus_factions & factions_of(public, tables, bakugan) != 0
        power += max(core.power, 0) + max(core.bonus_power * earned, 0)
        damage += max(core.damage, 0) + max(core.bonus_damage * earned, 0)
        lost_power += min(core.power, 0) + min(core.bonus_power * earned, 0)
        lost_damage += min(core.damage, 0) + min(core.bonus_damage * earned, 0)
        frost, shadows = frost + core.frost_strike, shadows or core.shadow_strike != 0

    for owner in range(2):
        cards = public.players[owner].live & tables.affecting[bakugan][owner]
        while cards:
            card = first_card(cards, owner)
            cards = without_lowest(cards)
            side = controller_of(public, card)
            subject = _subject(public, tables, card, side, bakugan)
            index = next_in_force(public, tables, tables.cards[card].standing, side, subject)
            while tables.steps[index].op != Op.END:
                step = tables.steps[index]
                if step.op == Op.CHANGE and contains(named_bakugan(public, tables, step, side, card, subject), bakugan):
                    amount = step.amount * count_standing(public, tables, step, side, subject)
                    power += max(amount, 0) * (step.stat == Stat.POWER)
                    lost_power += min(amount, 0) * (step.stat == Stat.POWER)
                    damage += max(amount, 0) * (step.stat == Stat.DAMAGE)
                    lost_damage += min(amount, 0) * (step.stat == Stat.DAMAGE)
                    frost += amount * (step.stat == Stat.FROST)
                    doubles = doubles or step.stat == Stat.DOUBLESTRIKE
                    shadows = shadows or step.stat == Stat.SHADOWSTRIKE
                index = next_in_force(public, tables, index + 1, side, subject)

    if not shadows:
        power, damage = power + lost_power, damage + lost_damage
    return max(power, 0), max(damage, 0), max(frost, 0), doubles, shadows


@kernel
def says(public: Public, tables: Tables, card: int, op: Op, about: int) -> int:
    """The sum of the amounts of those steps of a card's continuous text that are in force and cover `about`."""
    side, total = controller_of(public, card), 0
    subject = _subject(public, tables, card, side, public.players[side].active)
    index = next_in_force(public, tables, tables.cards[card].standing, side, subject)
    while tables.steps[index].op != Op.END:
        step = tables.steps[index]
        if step.op == op and (about == NOBODY or step.cards[owner_of(about)] & bit_of(about)):
            total += step.amount * count_standing(public, tables, step, side, subject)
        index = next_in_force(public, tables, index + 1, side, subject)
    return total
