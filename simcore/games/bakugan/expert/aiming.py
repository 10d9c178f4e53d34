"""Features of a roll. Both sides aim at once, and if they take the same core, a coin leaves one of them with none."""

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ints
from simcore.contract.features import Features
from simcore.contract.status import NOBODY
from simcore.games.bakugan.expert.equilibrium import solve_roll
from simcore.games.bakugan.expert.features import CORE_POWER_STEP, ODDS_STEPS, Feature, Notes, Prospects, Wanted
from simcore.games.bakugan.expert.outlook import affordable, in_card_steps, in_steps
from simcore.games.bakugan.policy.cores import gain_from
from simcore.games.bakugan.records.state import Private, Public
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.records.terms import CardType
from simcore.games.bakugan.rules.reading import bit_of, energy_at_hand, first_card
from simcore.players.learned.noting import note, note_as, note_signed, note_signed_as, root

_NO_CORE = -(2**20)
_REGRET_STEPS = 10


@inlined
def _rate_field(public: Public, private: Private, tables: Tables, bakugan: int, prospects: Prospects) -> None:
    places, top = public.field, public.top[bakugan]
    best = second_best = best_seeming = _NO_CORE
    while places:
        place, places = lowest(places), without_lowest(places)
        gain, damage = gain_from(public, private, tables, bakugan, place)
        power = seeming = int(gain)
        if public.known_cores[place] == NOBODY:
            by_text = tables.hints.potentials[top].power_on[tables.cores[place].type] - tables.cards[top].power
            seeming = int(tables.hints.core_power[bakugan, 0, place]) + by_text
        prospects.power[place], prospects.seeming[place], prospects.damage[place] = power, seeming, int(damage)
        best, second_best = max(best, power), max(second_best, min(best, power))
        best_seeming = max(best_seeming, seeming)
    prospects.best, prospects.best_seeming = best, best_seeming
    prospects.second_best = 0 if second_best == _NO_CORE else second_best


@kernel
def note_roll(public: Public, private: Private, tables: Tables, notes: Notes, features: Features) -> None:
    side = private.side
    features.is_secret = contains(public.roll.rollers, 1 - side)
    note(features, Feature.AIMS_ALONE, not features.is_secret)
    note_signed(features, Feature.BARE_LEAD, in_steps(notes.bare_power[side] - notes.bare_power[1 - side]))
    for role in range(2):
        prospects = notes.prospects[side ^ role]
        _rate_field(public, private, tables, notes.active[side ^ role], prospects)
        note_as(features, Feature.SECOND_CORE_GAP, role, in_steps(prospects.best - prospects.second_best))
    if features.is_secret:
        energy = energy_at_hand(public, tables, side) + energy_at_hand(public, tables, 1 - side)
        notes.roll_worth = solve_roll(notes, side, public.field, energy)
        note_signed(features, Feature.ROLL_WORTH, int(notes.roll_worth))


@inlined
def _note_contest(public: Public, notes: Notes, features: Features, side: int, role: int, place: int) -> None:
    """As it would be for the side in that role to take the core."""
    taker, other = notes.prospects[side ^ role], notes.prospects[(1 - side) ^ role]
    lead = notes.bare_power[side ^ role] + taker.power[place] - notes.bare_power[(1 - side) ^ role]
    next_best = other.second_best if other.power[place] == other.best else other.best
    note_signed_as(features, Feature.LEAD_AFTER_COIN, role, in_steps(lead))
    note_signed_as(features, Feature.LEAD_IF_TAKEN, role, in_steps(lead - next_best))
    note_as(features, Feature.SEEMS_BELOW_BEST, role, (taker.best_seeming - taker.seeming[place]) // CORE_POWER_STEP)
    values = taker.seeming if role else taker.power
    note_as(features, Feature.CORES_AS_GOOD, role, count((ints(values, 0) >= values[place]) & public.field) - 1)
    note_as(features, Feature.AIM_ODDS, role, int(ODDS_STEPS * taker.odds[place] + 0.5))
    if not role:
        note(features, Feature.AIM_REGRET, root(_REGRET_STEPS * (notes.roll_worth - taker.worths[place])))


@inlined
def _note_who_wants(
    public: Public, private: Private, tables: Tables, notes: Notes, features: Features, kind: int
) -> None:
    side, enemy, wanting = private.side, 1 - private.side, tables.hints.wanting[kind]
    for role in range(2):
        owner = side ^ role
        is_wanted = wanting[owner] & bit_of(public.top[notes.active[owner]]) != 0
        flips = wanting[owner] & tables.of_type[CardType.FLIP][owner] & notes.unseen[owner]
        note_as(features, Feature.CORE_WANTED, Wanted.BY_OWN_ACTIVE + role, is_wanted)
        note_as(features, Feature.CORE_WANTED, Wanted.BY_OWN_FLIPS + role, in_card_steps(count(flips)))
    unseen = wanting[enemy] & notes.unseen[enemy] & ~tables.of_type[CardType.FLIP][enemy]
    note_as(features, Feature.CORE_WANTED, Wanted.BY_ENEMY_UNSEEN, in_card_steps(count(unseen)))
    held, evos = (
        affordable(tables, wanting[side] & private.hand, side, notes.energy),
        tables.of_type[CardType.EVO][side],
    )
    note_as(features, Feature.CORE_WANTED, Wanted.IN_HAND, count(held & ~evos))
    evos, bonus = evos & held, 0
    while evos:
        card, evos = first_card(evos, side), without_lowest(evos)
        if tables.cards[card].bakugan == notes.active[side]:
            bonus = max(bonus, 1, tables.hints.potentials[card].power_on[kind] - tables.cards[card].power)
    note(features, Feature.CORE_EVO_POWER, in_steps(bonus))


@inlined
def note_aim(public: Public, private: Private, tables: Tables, notes: Notes, features: Features, place: int) -> None:
    _note_who_wants(public, private, tables, notes, features, tables.cores[place].type)
    for role in range(2 * features.is_secret):
        _note_contest(public, notes, features, private.side, role, place)
