"""Who the warriors are: their numbers, and the cards and masks that they have."""

from simcore.compiler.bits import contains, lowest, seldom, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ALL_LANES, LANES, ints
from simcore.games.bionicle.records.board import FIELD, NO_CELLS, WITHIN
from simcore.games.bionicle.records.clauses import BASIC_STATS, LANE_QUALITIES, Aim, Clause, Pick, Stat
from simcore.games.bionicle.records.state import Log, Pool, Public
from simcore.games.bionicle.records.tables import (
    NO_CLAUSE,
    SIDE_SHIFT,
    SOURCES,
    UNLIMITED,
    Directions,
    PrintedCard,
    Source,
    Tables,
)


@inlined
def has_specials(tables: Tables) -> bool:
    """The code for special clauses is kept out of the way of matches that have none."""
    return seldom(tables.has_specials)


@inlined
def is_usual(tables: Tables) -> bool:
    """The policy has a copy for such a match, from which the compiler leaves out what only other matches need."""
    options = tables.options
    if has_specials(tables) or options.back_row_acts:
        return False
    return options.reach == Directions.AROUND and options.movement == Directions.CROSS


@inlined
def lanes_of(warriors: int, side: int) -> int:
    """A set of warriors as a set of that side's lanes."""
    return warriors >> (side << SIDE_SHIFT) & ALL_LANES


@inlined
def warriors_in(lanes: int, side: int) -> int:
    """A set of that side's lanes as a set of warriors."""
    return lanes << (side << SIDE_SHIFT)


@inlined
def warrior_at(lane: int, side: int) -> int:
    return (side << SIDE_SHIFT) + lane


@inlined
def cell_of(public: Public, number: int) -> int:
    """For a warrior that is alive and face up."""
    return lowest(public.spot[number])


@inlined
def place_of(public: Public, number: int) -> int:
    """Where it stands, or else where it fell."""
    return lowest(public.spot[number]) if public.spot[number] else public.fell_at[number]


@inlined
def occupants(public: Public, cells: int) -> int:
    """The set of face-up warriors on them."""
    return (ints(public.spot, 0) & cells != 0) | (ints(public.spot, 1) & cells != 0) << LANES


@inlined
def having(public: Public, stat: Stat) -> int:
    """The set of warriors that have the trait."""
    return (ints(public.stats[stat], 0) > 0) | (ints(public.stats[stat], 1) > 0) << LANES


@inlined
def card_of(public: Public, tables: Tables, source: int, number: int) -> PrintedCard:
    return tables.cards[source, public.roster.card[source, number]]


@inlined
def plain_use_of(public: Public, tables: Tables, source: int, number: int) -> Clause:
    """It aims at nothing if the card has none."""
    return tables.clauses[public.roster.aiming[source].clause[number]]


@kernel
def cards_with_specials(public: Public, warriors: int) -> int:
    """Those of the warriors' cards and worn masks, as the set of `number * SOURCES + source`."""
    cards = 0
    for source in range(SOURCES):
        holders = warriors & public.roster.aiming[source].special
        if source == Source.POWER:
            holders &= public.masked
        while holders:
            cards |= 1 << lowest(holders) * SOURCES + source
            holders = without_lowest(holders)
    return cards


@inlined
def is_silenced(public: Public, source: int, number: int) -> bool:
    mask_is = source == Source.POWER and public.stats[Stat.MASK_SILENCED][number] > 0
    return mask_is or public.stats[Stat.SILENCED][number] > 0


@inlined
def owner_of(public: Public, source: int, number: int) -> int:
    """The uses of a mask go with the mask."""
    return public.roster.card[source, number] if source == Source.POWER else number


@inlined
def uses_left(public: Public, clause: Clause, source: int, number: int) -> int:
    made = public.specials.uses_made[source, owner_of(public, source, number), clause.place]
    return clause.uses - made if clause.uses else UNLIMITED


@inlined
def is_ready(public: Public, clause: Clause, source: int, owner: int, user: int) -> bool:
    specials, can_pay = public.specials, public.stats[Stat.TOKENS][user] >= clause.tokens
    is_used_up = clause.uses != 0 and specials.uses_made[source, owner, clause.place] >= clause.uses
    return can_pay and not is_used_up and public.status.turn >= specials.ready_at[source, owner, clause.place]


@inlined
def spend_use(public: Public, clause: Clause, source: int, owner: int, user: int) -> None:
    public.stats[Stat.TOKENS][user] -= clause.tokens
    public.specials.uses_made[source, owner, clause.place] += clause.uses != 0
    public.specials.ready_at[source, owner, clause.place] = public.status.turn + clause.pause


@inlined
def aim_from(public: Public, number: int, cell: int) -> None:
    for source in range(SOURCES):
        public.in_range[source][number] = WITHIN[public.roster.aiming[source].distance[number], cell]


@inlined
def add_always(public: Public, tables: Tables, source: int, number: int, sign: int) -> None:
    card = card_of(public, tables, source, number)
    for stat in range(BASIC_STATS):
        public.stats[stat][number] += sign * card.always[stat]


@inlined
def _with_member(bits: int, member: int, is_in: bool) -> int:
    return bits & ~(1 << member) | is_in << member


@kernel
def equip(public: Public, tables: Tables, source: int, number: int, index: int, log: Log) -> None:
    """Gives a warrior the card or the mask that has this place in the tables."""
    roster, card, side = public.roster, tables.cards[source, index], number >> SIDE_SHIFT
    aiming, clause = roster.aiming[source], tables.clauses[card.plain_use]
    aim, cells = clause.target.aim, tables.ground[side] if clause.travels else FIELD
    roster.card[source, number] = log.card[source, number] = index
    roster.changes += 1
    roster.as_fielded[side] = _with_member(roster.as_fielded[side], source * LANES + number % LANES, index == number)
    aiming.clause[number] = card.plain_use
    aiming.distance[number] = 0 if aim == Aim.SELF else clause.target.distance
    aiming.pools[Pool.FRIENDS][number] = cells if aim == Aim.SELF or aim == Aim.FRIEND or aim == Aim.OTHER else NO_CELLS
    aiming.pools[Pool.ENEMIES][number] = cells if aim == Aim.ENEMY or aim == Aim.OTHER else NO_CELLS
    aiming.pools[Pool.EMPTY][number] = cells if aim == Aim.EMPTY_CELL or aim == Aim.FALLEN_FRIEND else NO_CELLS
    aiming.pools[Pool.HIDDEN][number] = cells if aim == Aim.HIDDEN_ENEMY else NO_CELLS
    for quality in range(LANE_QUALITIES):
        aiming.changes[quality][number] = FIELD if contains(clause.changes, quality) else NO_CELLS
    aiming.area = _with_member(aiming.area, number, clause.target.pick == Pick.ALL)
    aiming.usable = _with_member(aiming.usable, number, card.plain_use != NO_CLAUSE)
    aiming.revivers = _with_member(aiming.revivers, number, aim == Aim.FALLEN_FRIEND)
    aiming.special = _with_member(aiming.special, number, card.first_special < card.special_end)


@inlined
def full_life(public: Public, tables: Tables, number: int) -> int:
    from_mask = card_of(public, tables, Source.POWER, number).life if contains(public.masked, number) else 0
    return max(1, card_of(public, tables, Source.ABILITY, number).life + from_mask)


@kernel
def enlist(public: Public, tables: Tables, number: int, index: int, log: Log) -> None:
    """Makes that number a living, unwounded warrior of this card. It does not stand anywhere yet."""
    roster, card = public.roster, tables.cards[Source.ABILITY, index]
    equip(public, tables, Source.ABILITY, number, index, log)
    roster.squads[number >> SIDE_SHIFT] |= 1 << number
    public.alive |= 1 << number
    public.revivals_left[number] = tables.options.revivals
    public.life_left[number] = roster.life[number] = full_life(public, tables, number)
    public.stats[Stat.STRIKE][number] = roster.strike[number] = card.strike
    public.stats[Stat.MOVE][number] = roster.move[number] = card.move
