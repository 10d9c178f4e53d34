"""What each warrior is worth, from its numbers, its effects and the victory reading. No card is named."""

from simcore.bionicle.board import MAKUTA, SPIRIT
from simcore.bionicle.policy.mind import Mind, Rating, Weights
from simcore.bionicle.state import Public
from simcore.bionicle.tables import Aim, Profile, Source, Tables, Verb, Victory
from simcore.bionicle.victory import revivals_in_hand
from simcore.bits import count, lowest
from simcore.jit import inlined, kernel

_SOLDIER_STRIKE = 2.5
_REVIVALS_A_TURN = 2


@inlined
def _rate_card(profile: Profile, weights: Weights, rating: Rating) -> None:
    ability = profile.effects[Source.ABILITY]
    usable = (ability.aim != Aim.NOTHING) + (profile.effects[Source.POWER].aim != Aim.NOTHING)
    rating.plain_worth = (
        weights.worth_strike * profile.strike + weights.worth_life * profile.life + weights.worth_effect * usable
    )
    rating.per_life = 1 / profile.life
    for index in range(ability.step_count):
        step = ability.steps[index]
        if step.verb == Verb.WOUND and not step.on_self and ability.aim == Aim.ENEMY:
            rating.shot_wounds += step.amount
            rating.shot_blockable, rating.shot_distance = step.blockable, ability.distance
    rating.drive = min(2.0, max(profile.strike, rating.shot_wounds) / _SOLDIER_STRIKE)


@kernel
def rate_cards(tables: Tables, mind: Mind) -> None:
    """The part of a rating that never changes in a game."""
    warriors = tables.squads[SPIRIT] | tables.squads[MAKUTA]
    while warriors:
        number = lowest(warriors)
        warriors &= warriors - 1
        _rate_card(tables.profiles[number], mind.settings, mind.workspace.ratings[number])
    mind.workspace.rated = True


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


@kernel
def rate_stakes(public: Public, tables: Tables, side: int, mind: Mind) -> None:
    """The part of a rating that changes when warriors die, return or turn up."""
    weights, outlook = mind.settings, mind.workspace
    spirit_revivers, revivals = revivals_in_hand(public, tables, SPIRIT)
    makuta_revivers, _ = revivals_in_hand(public, tables, MAKUTA)
    revivers = (spirit_revivers | makuta_revivers) & public.alive
    key_share, reviver_share = _spirit_shares(public, tables, spirit_revivers & public.alive, revivals)
    queens_share = 0.5 if tables.options.victory == Victory.LAST_STANDING else 1.0

    warriors = public.alive
    while warriors:
        number = lowest(warriors)
        warriors &= warriors - 1
        rating = outlook.ratings[number]
        share = max(key_share * ((tables.key_units >> number) & 1), reviver_share * ((spirit_revivers >> number) & 1))
        rating.stake = weights.objective * (queens_share if number == tables.queens else share)
        rating.stake += weights.worth_reviver * ((revivers >> number) & 1)
        rating.worth = rating.plain_worth + rating.stake
        rating.care = weights.caution * rating.plain_worth + weights.shelter * rating.stake

    if side == SPIRIT:
        outlook.prize = 1 << tables.queens & public.alive
    else:
        outlook.prize = (spirit_revivers if reviver_share > key_share else tables.key_units) & public.alive
    outlook.prize = outlook.prize or tables.squads[1 - side] & public.alive
    outlook.revivers = revivers & tables.squads[side]
    outlook.alive, outlook.unrevealed = public.alive, public.unrevealed
