"""What each warrior is worth, from its numbers, its effects and the victory reading. No card is named."""

from simcore.compiler.addresses import clear_record
from simcore.compiler.bits import count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import floats, floats_in, maximum, minimum, pick, store
from simcore.games.bionicle.policy.policy_state import PolicyState, Purpose, Uses
from simcore.games.bionicle.policy.special_ratings import rate_specials
from simcore.games.bionicle.records.board import MAKUTA, SPIRIT
from simcore.games.bionicle.records.clauses import Aim, Clause, Stat, Step, Verb
from simcore.games.bionicle.records.state import Public
from simcore.games.bionicle.records.tables import SOURCES, UNLIMITED, Source, Tables, Victory
from simcore.games.bionicle.rules.roster import has_specials, lanes_of, plain_use_of, warriors_in
from simcore.games.bionicle.rules.victory import revivals_in_hand

_SOLDIER_STRIKE = 2.5
_REVIVALS_A_TURN = 2


@inlined
def _purpose(aim: int, step: Step, source: int) -> int:
    """Of an effect with this one step."""
    on_friend = aim == Aim.SELF or aim == Aim.FRIEND
    if step.verb == Verb.BOOST and not step.lasting and step.stat != Stat.MOVE:
        if on_friend:
            return Purpose.ARM if step.stat == Stat.STRIKE else Purpose.GUARD
        return Purpose.SOFTEN if aim == Aim.ENEMY and step.stat != Stat.STRIKE else Purpose.OTHER
    if step.verb == Verb.CLOSE and aim == Aim.ENEMY:
        return Purpose.SOFTEN
    if step.verb == Verb.OPEN and on_friend:
        return Purpose.REOPEN
    if step.verb == Verb.JUMP and source == Source.POWER:
        return Purpose.TRAVEL
    if step.verb == Verb.LOOK:
        return Purpose.SCOUT
    return Purpose.SWAP if step.verb == Verb.SWAP else Purpose.OTHER


@inlined
def _rate_use(effect: Clause, source: int, number: int, uses: Uses) -> None:
    wounds, costly = 0, False
    for index in range(effect.step_count):
        step = effect.steps[index]
        if step.verb == Verb.WOUND and not step.on_self and effect.target.aim == Aim.ENEMY:
            wounds += step.amount
            uses.blockable |= step.blockable << number
        else:
            weakens = step.verb == Verb.CLOSE or step.verb == Verb.LOCK or (step.verb == Verb.BOOST and step.amount < 0)
            costly |= step.verb != Verb.HEAL if step.on_self else not weakens
    uses.wounds[number] = wounds
    if wounds:
        uses.purpose[number] = (
            Purpose.RECKLESS if costly else Purpose.ASSAULT if effect.step_count > 1 else Purpose.SHOOT
        )
    elif effect.target.aim == Aim.FALLEN_FRIEND:
        uses.purpose[number] = Purpose.REVIVE
    elif effect.step_count == 1 and not effect.steps[0].on_self:
        uses.purpose[number] = _purpose(effect.target.aim, effect.steps[0], source)


@kernel
def rate_cards(public: Public, tables: Tables, policy_state: PolicyState) -> None:
    """The part of the ratings that changes only with the roster."""
    weights, ratings = policy_state.settings, policy_state.workspace.ratings
    for source in range(SOURCES):
        clear_record(ratings.uses[source])
        warriors = public.roster.aiming[source].usable
        while warriors:
            number, warriors = lowest(warriors), without_lowest(warriors)
            _rate_use(plain_use_of(public, tables, source, number), source, number, ratings.uses[source])
    for side in range(2):
        life, strike = floats(public.roster.life, side), floats(public.roster.strike, side)
        worth = weights.worth_strike * strike + weights.worth_life * life
        for source in range(SOURCES):
            worth += floats_in(lanes_of(public.roster.aiming[source].usable, side), weights.worth_effect)
        store(ratings.force, side, maximum(strike, floats(ratings.uses[Source.ABILITY].wounds, side)))
        store(ratings.plain_worth, side, worth)
        store(ratings.per_life, side, 1 / maximum(life, 1))
    if has_specials(tables):
        rate_specials(public, tables, policy_state)
    for side in range(2):
        store(ratings.drive, side, minimum(floats(ratings.force, side) / _SOLDIER_STRIKE, 2))
    ratings.roster_changes = public.roster.changes


@inlined
def _spirit_shares(public: Public, tables: Tables, revivers: int, revivals: int) -> tuple[float, float]:
    """The share of the objective that rests on each key unit, and on each reviver.

    Each is one over the number of such kills that Makuta still needs.
    """
    victory, dead = tables.options.victory, count(tables.key_units & ~public.alive)
    if victory == Victory.LEADERS:
        return 1 / max(1, count(tables.key_units & public.alive)), 0.0
    kills_to_outrun = max(1, revivals - dead + 1) if revivers else 1
    if victory == Victory.ONE_TURN:
        awake = count(revivers & ~public.unrevealed) if public.status.turn else count(revivers)
        kills_to_outrun = min(kills_to_outrun, 1 + min(awake, _REVIVALS_A_TURN))
    key_share, reviver_share = 1 / kills_to_outrun, 1 / max(1, count(revivers))
    if victory == Victory.LAST_STANDING:
        # Here those kills only take the win from Spirit, and once it is lost they are worth no more than others.
        return (key_share / 2, reviver_share / 2) if revivers or not dead else (0.0, 0.0)
    return key_share, reviver_share


@inlined
def rate_stakes(public: Public, tables: Tables, side: int, policy_state: PolicyState) -> None:
    """The part of the ratings that changes when warriors die, return or turn up."""
    weights, ratings, options = policy_state.settings, policy_state.workspace.ratings, tables.options
    spirit_revivers, revivals = revivals_in_hand(public, tables, SPIRIT)
    revivers = (spirit_revivers | revivals_in_hand(public, tables, MAKUTA)[0]) & public.alive
    key_share, reviver_share = _spirit_shares(public, tables, spirit_revivers & public.alive, revivals)
    queens_share = 0.5 if options.victory == Victory.LAST_STANDING else 1.0
    enemy_revives = (
        revivers & public.roster.squads[1 - side] & ~public.unrevealed != 0 and options.revivals == UNLIMITED
    )
    revivable = public.roster.squads[1 - side] & ~revivers if enemy_revives else 0

    for each in range(2):
        share = floats_in(lanes_of(tables.key_units, each), key_share)
        share = maximum(share, floats_in(lanes_of(spirit_revivers, each), reviver_share))
        share = pick(lanes_of(1 << tables.queens, each), queens_share, share)
        stake = weights.objective * share + floats_in(lanes_of(revivers, each), weights.worth_reviver)
        plain = floats(ratings.plain_worth, each)
        store(ratings.stake, each, stake)
        store(ratings.worth, each, pick(lanes_of(revivable, each), plain * weights.revivable, plain) + stake)
        store(ratings.care, each, weights.caution * plain + weights.shelter * stake)

    hunted = spirit_revivers if reviver_share > key_share else tables.key_units
    ratings.prize = (1 << tables.queens if side == SPIRIT else hunted) & public.alive
    ratings.prize = ratings.prize or public.roster.squads[1 - side] & public.alive
    ratings.precious = warriors_in(floats(ratings.stake, side) >= weights.precious, side)
    ratings.revivers = revivers & public.roster.squads[side]
    ratings.alive, ratings.unrevealed = public.alive, public.unrevealed
