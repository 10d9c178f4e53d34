"""Features of one action: its card and what playing it would do, or its Bakugan, core or number."""

from simcore.compiler.bits import count, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.features import Features
from simcore.contract.status import NOBODY
from simcore.games.bakugan.expert.aiming import note_aim
from simcore.games.bakugan.expert.features import (
    CORE_POWER_STEP,
    MOST_PLAYS,
    POWER_STEP,
    Feature,
    Notes,
    Play,
)
from simcore.games.bakugan.expert.forecast import forecast_of, forecast_of_top
from simcore.games.bakugan.expert.outlook import (
    affordable,
    best_of_others,
    expected_in_hand,
    in_card_steps,
    in_steps,
    preview_play,
    replies_beating,
    share_of,
    stops_for,
)
from simcore.games.bakugan.expert.texts import note_as_the_action, roles_of
from simcore.games.bakugan.policy.cores import best_core, gain_from
from simcore.games.bakugan.policy.features import has_card
from simcore.games.bakugan.policy.hand import keep_worth
from simcore.games.bakugan.policy.policy_state import PolicyState, Situation
from simcore.games.bakugan.records.actions import Act, Actions
from simcore.games.bakugan.records.state import CORES_A_SIDE, TEAM_SHIFT, TEAM_SIZE, Ask, Private, Public, Stage
from simcore.games.bakugan.records.tables import Tables, Theme
from simcore.games.bakugan.records.terms import CardType, Op
from simcore.games.bakugan.rules.reading import bit_of, energy_at_hand, first_card, is_before, is_open, owner_of
from simcore.games.bakugan.rules.standing import strength
from simcore.players.learned.noting import (
    note,
    note_as,
    note_each_as,
    note_kind,
    note_signed,
    note_signed_as,
    root,
)

_WORTH_STEPS = 3


@inlined
def _note_evo_rivals(
    public: Public, private: Private, tables: Tables, notes: Notes, features: Features, card: int
) -> None:
    """The other Evos in hand for its Bakugan, and the strongest top card of each team."""
    evo, side = tables.cards[card], private.side
    rivals = private.hand & tables.hints.evos_for[evo.bakugan] & ~evo.copies
    note(features, Feature.EVO_RIVALS, count(rivals) * (owner_of(card) == side))
    for role in range(2):
        strongest = 0.0
        for place in range(TEAM_SIZE):
            strongest = max(strongest, forecast_of_top(public, notes, ((side ^ role) << TEAM_SHIFT) + place).power)
        note_signed_as(features, Feature.EVO_OVER_TEAM, role, in_steps((notes.forecasts[card].power - strongest) / 2))


@inlined
def _note_waiting(
    public: Public, private: Private, tables: Tables, notes: Notes, features: Features, card: int
) -> None:
    owner = owner_of(card)
    wait = tables.cards[card].cost - public.players[owner].energy
    note_signed(features, Feature.WAIT, wait)
    if wait > (public.ask == Ask.ENERGIZE):
        note_signed(features, Feature.TURNS_TO_USE, notes.turns_left - wait)
        furious = tables.hints.themed[Theme.NEEDS_EMPTY_HAND][owner] & ~bit_of(card)
        note_as(features, Feature.BLOCKS_FURY, 0, count(furious & private.hand) * (owner == private.side))
        note_as(features, Feature.BLOCKS_FURY, 1, in_card_steps(count(furious & notes.unseen[owner])))


@inlined
def _note_card(
    public: Public,
    private: Private,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
    card: int,
) -> None:
    printed, forecast, owner = tables.cards[card], forecast_of(public, private, tables, notes, card), owner_of(card)
    is_own = owner == private.side
    note_kind(features, Feature.TYPE, printed.type)
    note_each_as(features, Feature.ROLES, 0, roles_of(tables, card))
    note(features, Feature.COST, printed.cost)
    _note_waiting(public, private, tables, notes, features, card)
    note(features, Feature.COPIES_IN_HAND, count(private.hand & printed.copies) * is_own - 1)
    note(features, Feature.COPIES_UNSEEN, count(notes.unseen[owner] & printed.copies))
    note(features, Feature.IS_THE_ENEMY_S, not is_own)
    note(features, Feature.IS_DEAD, not (tables.plain[owner] | tables.particular[owner]) & bit_of(card))
    note(features, Feature.KEEP_WORTH, root(_WORTH_STEPS * keep_worth(public, private, tables, policy_state, card)))
    note(features, Feature.EXTRAS, int(tables.hints.potentials[card].extras))
    note_as_the_action(tables, notes, features, card)
    if printed.type == CardType.EVO and printed.bakugan != NOBODY:
        old = forecast_of_top(public, notes, printed.bakugan)
        note_signed(features, Feature.EVO_POWER, in_steps(forecast.power - old.power))
        note_signed(features, Feature.EVO_DAMAGE, int(forecast.damage - old.damage))
        note(features, Feature.EVO_IS_ACTIVE, printed.bakugan == notes.active[owner])
        note(features, Feature.EVO_IS_OPEN, is_open(public, printed.bakugan))
        _note_evo_rivals(public, private, tables, notes, features, card)


@inlined
def _note_brawl(
    public: Public, tables: Tables, situation: Situation, notes: Notes, features: Features, place: int, others: float
) -> None:
    play, enemy = notes.plays[place], 1 - public.status.to_move
    lead = notes.lead + play.preview.power - play.preview.enemy_power
    note_signed(features, Feature.LEAD_AFTER, in_steps(lead))
    note_signed(features, Feature.LEAD_WITH_OTHERS, in_steps(lead + others))
    note(features, Feature.TURNS_IT, 0 < situation.need <= play.swing)
    note(features, Feature.TURNS_IT_WITH_OTHERS, 0 < situation.need <= play.swing + others)
    winning = replies_beating(tables, notes, enemy, lead)
    note(features, Feature.WINNING_REPLIES_AFTER, expected_in_hand(public, notes, winning, enemy))


@inlined
def _note_stops(public: Public, tables: Tables, notes: Notes, features: Features, price: int, frost: int) -> None:
    side, enemy = public.status.to_move, 1 - public.status.to_move
    own = affordable(tables, notes.stops[side], side, notes.energy - notes.frost[enemy])
    own &= ~affordable(tables, own, side, notes.energy - notes.frost[enemy] - price)
    note(features, Feature.STOPS_GIVEN_UP, share_of(own, notes.unseen[side]))
    energy = energy_at_hand(public, tables, enemy) - notes.frost[side]
    frozen = affordable(tables, notes.stops[enemy], enemy, energy)
    frozen &= ~affordable(tables, frozen, enemy, energy - frost)
    note(features, Feature.STOPS_FROZEN, share_of(frozen, notes.unseen[enemy]))


@inlined
def _note_play(
    public: Public, tables: Tables, situation: Situation, notes: Notes, features: Features, place: int
) -> None:
    play, side = notes.plays[place], public.status.to_move
    preview, left, others = play.preview, notes.energy - play.price, 0
    more_swing, more_damage = best_of_others(notes, place, left)
    for other in range(notes.play_count):
        others += other != place and notes.plays[other].price <= left
    note(features, Feature.PRICE, play.price)
    note(features, Feature.ENERGY_LEFT, left)
    note(features, Feature.OTHERS_AFFORDABLE, others)
    note_signed(features, Feature.PLAY_WORTH, root(_WORTH_STEPS * play.worth))
    note_signed(features, Feature.LASTING_WORTH, root(_WORTH_STEPS * preview.worth))
    note_signed(features, Feature.BETTER_LATER, root(_WORTH_STEPS * (play.later_worth - play.worth)))
    note_signed_as(features, Feature.ADDS_POWER, 0, in_steps(preview.power))
    note_signed_as(features, Feature.ADDS_POWER, 1, in_steps(preview.enemy_power))
    note_signed_as(features, Feature.ADDS_DAMAGE, 0, int(play.damage))
    note_signed_as(features, Feature.ADDS_DAMAGE, 1, int(preview.enemy_damage))
    note(features, Feature.ADDS_FROST, int(preview.frost))
    note(features, Feature.ADDS_DOUBLING, preview.doubles)
    note(features, Feature.REROLLS, preview.rerolls)
    note(features, Feature.EMPTIES_HAND, preview.hand <= 0)
    short = public.players[1 - side].deck_count - notes.attack[side] - int(play.damage)
    note(features, Feature.MAKES_LETHAL, short < 0 <= short + play.damage)
    note(features, Feature.LETHAL_WITH_OTHERS, short < more_damage)
    danger = notes.attack[1 - side] - public.players[side].deck_count
    note(features, Feature.AVERTS_LETHAL, danger + preview.enemy_damage <= 0 < danger)
    _note_stops(public, tables, notes, features, play.price, int(preview.frost))
    if is_before(public, Stage.BRAWL):
        _note_brawl(public, tables, situation, notes, features, place, more_swing)


@inlined
def _note_if_played(play: Play, features: Features) -> None:
    """For a card that could be energized: what it does as things stand, which its text alone does not tell."""
    note_signed(features, Feature.FORGONE_WORTH, root(_WORTH_STEPS * play.preview.worth))
    note(
        features, Feature.FORGONE_POWER, in_steps(max(play.later_swing, play.preview.power - play.preview.enemy_power))
    )
    note(features, Feature.FORGONE_DAMAGE, int(play.later_damage))


@inlined
def _is_played(public: Public, actions: Actions, tables: Tables, index: int) -> bool:
    if public.ask == Ask.CARD:
        op = tables.steps[public.frames[public.frame_count - 1].step].op
        return op == Op.PLAY or op == Op.COPY
    return public.ask == Ask.FLIP or (public.ask == Ask.PRIORITY and actions.kinds[index] == Act.CHOOSE)


@inlined
def _place_of_play(notes: Notes, index: int) -> int:
    for place in range(notes.play_count):
        if notes.plays[place].index == index:
            return place
    return MOST_PLAYS


@inlined
def _note_bakugan(
    public: Public,
    private: Private,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
    bakugan: int,
) -> None:
    side, top = bakugan >> TEAM_SHIFT, tables.cards[public.top[bakugan]]
    power, damage, _, _, _ = strength(public, tables, bakugan)
    if not is_open(public, bakugan):
        more_power, more_damage = best_core(public, private, tables, policy_state, bakugan, public.field)
        power, damage = power + int(more_power), damage + int(more_damage)
    note(features, Feature.BAKUGAN_IS_OWN, side == private.side)
    note(features, Feature.BAKUGAN_IS_ACTIVE, bakugan == notes.active[side])
    note(features, Feature.BAKUGAN_IS_OPEN, is_open(public, bakugan))
    note(features, Feature.BAKUGAN_POWER, power // POWER_STEP)
    note(features, Feature.BAKUGAN_DAMAGE, damage)
    note_signed(features, Feature.BAKUGAN_LEAD, in_steps(power - notes.power[1 - side]))
    stops = stops_for(public, tables, notes.unseen[1 - side], 1 - side, bakugan)
    note(features, Feature.BAKUGAN_STOPS, share_of(stops, notes.unseen[1 - side]))
    note_as_the_action(tables, notes, features, public.top[bakugan])
    evos = private.hand & tables.hints.evos_for[bakugan] if side == private.side else 0
    while evos:
        evo, evos = tables.cards[first_card(evos, side)], without_lowest(evos)
        note_as(features, Feature.BAKUGAN_EVO, evo.cost <= notes.energy, in_steps(evo.power - top.power))


@inlined
def _note_core(public: Public, private: Private, tables: Tables, notes: Notes, features: Features, place: int) -> None:
    is_own = place // CORES_A_SIDE == private.side
    core = private.cores[place % CORES_A_SIDE] if is_own else public.known_cores[place]
    note_kind(features, Feature.CORE_TYPE, tables.cores[place].type)
    note(features, Feature.CORE_IS_OWN, is_own)
    note(features, Feature.CORE_IS_KNOWN, public.known_cores[place] != NOBODY)
    if core != NOBODY:
        note(features, Feature.CORE_FROST, tables.cores[core].frost_strike)
        note(features, Feature.CORE_SHADOWS, tables.cores[core].shadow_strike)
    for role in range(2):
        bakugan = notes.active[private.side ^ role]
        power, damage = gain_from(public, private, tables, bakugan, place)
        best = notes.best_core[role]
        note_signed_as(features, Feature.CORE_POWER, role, int(power / CORE_POWER_STEP))
        note_signed_as(features, Feature.CORE_DAMAGE, role, int(damage))
        note_as(features, Feature.CORE_BELOW_BEST, role, int((best - power) / CORE_POWER_STEP))
        if not role:
            note_signed(features, Feature.CORE_LEAD, in_steps(notes.lead + power - best * (public.ask == Ask.AIM)))


@kernel
def describe_action(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    index: int,
    features: Features,
) -> None:
    question, act, value = public.ask, actions.kinds[index], actions.values[index]
    features.kind = 2 * (Ask.ENERGIZE.value if act == Act.ENERGIZE else question) + (act == Act.PASS)
    note_kind(features, Feature.ACT, act)
    if act == Act.PASS or act == Act.REROLL:
        return
    if has_card(public, actions, tables, index):
        _note_card(public, private, tables, policy_state, notes, features, value)
        if _is_played(public, actions, tables, index):
            place = _place_of_play(notes, index)
            if place == MOST_PLAYS:
                preview_play(public, private, tables, policy_state, value, notes.plays[place])
            _note_play(public, tables, policy_state.workspace.situation, notes, features, place)
        elif question == Ask.ENERGIZE and tables.plain[private.side] & bit_of(value):
            preview_play(public, private, tables, policy_state, value, notes.plays[MOST_PLAYS])
            _note_if_played(notes.plays[MOST_PLAYS], features)
    elif question == Ask.AIM or question == Ask.CORE:
        _note_core(public, private, tables, notes, features, value)
        if question == Ask.AIM:
            note_aim(public, private, tables, notes, features, value)
    elif question == Ask.SELECT or (
        question == Ask.SELECTION and tables.steps[public.frames[public.frame_count - 1].step].selects_bakugan
    ):
        _note_bakugan(public, private, tables, policy_state, notes, features, value)
    elif question == Ask.SELECTION:
        note(features, Feature.SIDE_IS_OWN, value == private.side)
    elif question == Ask.MODE:
        note_kind(features, Feature.MODE, value)
    else:
        note(features, Feature.NUMBER, value)
        note(features, Feature.NUMBER_LEFT, actions.count - 1 - index)
