"""Features of the whole position, as the side that decides sees it."""

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.features import Features
from simcore.contract.status import NOBODY
from simcore.games.bakugan.expert.aiming import note_roll
from simcore.games.bakugan.expert.features import MOST_PLAYS, POWER_STEP, Feature, Notes, Seen, Specialty
from simcore.games.bakugan.expert.forecast import forecast_of
from simcore.games.bakugan.expert.members import note_members
from simcore.games.bakugan.expert.outlook import (
    affordable,
    best_of_others,
    cards_with,
    expected_in_hand,
    in_card_steps,
    in_steps,
    preview_play,
    replies_beating,
    share_of,
    stops_for,
)
from simcore.games.bakugan.expert.texts import note_text
from simcore.games.bakugan.policy.cores import best_core
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.policy.situation import take_stock
from simcore.games.bakugan.policy.step_worth import dead_cards
from simcore.games.bakugan.records.actions import Act, Actions
from simcore.games.bakugan.records.state import ASKED_BY_ITEMS, TEAM_SIZE, Ask, Private, Public, Stage
from simcore.games.bakugan.records.tables import CHANCE_STEPS, Role, Tables, Theme
from simcore.games.bakugan.records.terms import CardType
from simcore.games.bakugan.rules.reading import energy_at_hand, first_card, is_before, is_open, team_of
from simcore.games.bakugan.rules.redeal import out_of_sight
from simcore.games.bakugan.rules.standing import strength
from simcore.players.learned.noting import (
    add_value,
    note,
    note_as,
    note_description,
    note_kind,
    note_signed,
    note_signed_as,
)

_ROLES, _THEMES = len(Role), len(Theme)
_DEAR = 5
_SHARES_A_STEP = 4
_DAMAGE_A_STEP = 3
_ATTACKS_A_TURN, _ACTIONS_AN_ATTACK, _DAMAGE_OF_A_CORE = 0.6, 3, 2
"""These three are model-written guesses."""


@kernel
def _begin_notes(tables: Tables, notes: Notes) -> None:
    """Those of an earlier game may be about other decks."""
    for side in range(2):
        notes.read[side] = notes.settled[side] = notes.themes[side].count = 0
        for theme in range(_THEMES):
            steps = in_card_steps(cards_with(tables, theme, side))
            add_value(notes.themes[side], Feature.DECK_THEMES, theme, _THEMES, steps)


@inlined
def _has_selected(public: Public, side: int) -> bool:
    first = Stage.FIRST_SELECTS + (side != public.starter)
    # The stage moves on before its question is asked.
    return public.stage > first + (public.ask == Ask.SELECT)


@inlined
def _specialty_of(question: int) -> int:
    if question == Ask.SELECT or question == Ask.AIM:
        return Specialty.ROLLING.value
    return Specialty.ENERGIZING.value if question == Ask.ENERGIZE else Specialty.PLAYING.value


@inlined
def _pace_of(tables: Tables, side: int, team_damage: float) -> float:
    """The cards that a turn is likely to take off the enemy's deck, with the one that it draws."""
    from_actions = _ACTIONS_AN_ATTACK * tables.hints.action_damage[side] / max(1, count(tables.decks[side]))
    return 1 + _ATTACKS_A_TURN * max(0.0, team_damage / TEAM_SIZE + _DAMAGE_OF_A_CORE + from_actions)


@inlined
def _note_pace(public: Public, notes: Notes, features: Features, side: int) -> None:
    own, enemy = public.players[side].deck_count, public.players[1 - side].deck_count
    notes.turns_left = int(min(own / notes.pace[1 - side], enemy / notes.pace[side]))
    note(features, Feature.TURNS_LEFT, notes.turns_left)
    for role in range(2):
        note_as(features, Feature.PACE, role, int(notes.pace[side ^ role]))


@inlined
def _note_turn(public: Public, tables: Tables, notes: Notes, features: Features, side: int) -> None:
    options = tables.options
    note_kind(features, Feature.ASK, public.ask)
    note_kind(features, Feature.STAGE, public.stage)
    note(features, Feature.TURN, public.status.turn)
    note(features, Feature.STARTS, public.starter == side)
    note(features, Feature.BY_DAMAGE, public.turn.by_damage)
    note(features, Feature.OPPONENT_PASSED, public.passes)
    note(features, Feature.ENERGIZES_IN_WINDOWS, options.energize_in_windows)
    note(features, Feature.HAS_HAND_LIMIT, options.hand_limit)
    note(features, Feature.OPEN_CHANCE, 20 * (CHANCE_STEPS - options.open_chance) // CHANCE_STEPS)
    note(features, Feature.AIM_CHANCE, 8 * (CHANCE_STEPS - options.aim_chance) // CHANCE_STEPS)
    note(features, Feature.BATCH, public.batch_count)
    if (
        not is_before(public, Stage.VICTOR_WINDOW)
        and is_before(public, Stage.RECHARGE)
        and public.turn.victor != NOBODY
    ):
        note_as(features, Feature.VICTOR, public.turn.victor != side, True)
    if public.attack_count:
        attack = public.attacks[public.attack_count - 1]
        note(features, Feature.DAMAGE_LEFT, attack.left)
        note(features, Feature.DAMAGE_LEFT_IS_LETHAL, attack.left > public.players[attack.defender].deck_count)
    if contains(ASKED_BY_ITEMS, public.ask):
        item = public.frames[public.frame_count - 1]
        note_kind(features, Feature.STEP, tables.steps[item.step].op)
        note_kind(features, Feature.ZONE, tables.steps[item.step].zone)
        note_kind(features, Feature.WHO, tables.steps[item.step].who)
        note_text(tables, notes, features, Seen.PENDING, item.card)
    elif public.batch_count:
        note(features, Feature.BATCH_IS_OWN, public.batch[public.batch_count - 1].side == side)
        note_text(tables, notes, features, Seen.PENDING, public.batch[public.batch_count - 1].card)


@kernel
def _note_team(
    public: Public,
    private: Private,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
    side: int,
) -> None:
    """Until a side has selected, its strongest closed Bakugan stands in for its active one."""
    role, team, active = side ^ private.side, team_of(side), public.players[side].active
    best_closed, best_power, team_power, open_damage = active, -1, 0, 0
    likely_power = likely_damage = 0.0
    while team:
        bakugan, team = lowest(team), without_lowest(team)
        top = tables.cards[public.top[bakugan]]
        forecast = forecast_of(public, private, tables, notes, public.top[bakugan])
        team_power += top.power
        likely_power, likely_damage = likely_power + forecast.power, likely_damage + forecast.damage
        if not is_open(public, bakugan) and top.power > best_power:
            best_closed, best_power = bakugan, top.power
    has_selected = _has_selected(public, side)
    active = active if has_selected else best_closed
    others = public.open & team_of(side) & ~(1 << active)
    is_a_team = tables.options.team_attack[side] and others == team_of(side) & ~(1 << active)
    note_as(features, Feature.OTHERS_OPEN, role, count(others))
    while others and is_a_team:
        open_damage, others = open_damage + strength(public, tables, lowest(others))[1], without_lowest(others)
    power, damage, frost, doubles, shadows = strength(public, tables, active)
    notes.bare_power[side], notes.bare_attack[side] = power, damage + open_damage
    notes.pace[side] = _pace_of(tables, side, likely_damage)
    will_roll = is_before(public, Stage.ROLLED) or (public.ask == Ask.AIM and not is_open(public, active))
    if will_roll or public.ask == Ask.AIM or public.ask == Ask.CORE:
        more_power, more_damage = best_core(public, private, tables, policy_state, active, public.field)
        notes.best_core[role] = more_power
        power, damage = power + will_roll * int(more_power), damage + will_roll * int(more_damage)
    notes.active[side], notes.power[side], notes.frost[side] = active, power, frost
    notes.attack[side] = (damage + open_damage) * (1 + doubles)
    note_as(features, Feature.HAS_SELECTED, role, has_selected)
    note_as(features, Feature.IS_OPEN, role, is_open(public, active))
    note_as(features, Feature.TEAM_ATTACKS, role, is_a_team)
    note_as(features, Feature.TEAM_POWER, role, team_power // (2 * POWER_STEP))
    note_as(features, Feature.TEAM_TEXT_POWER, role, in_steps((likely_power - team_power) / 2))
    note_as(features, Feature.TEAM_DAMAGE, role, int(likely_damage) // _DAMAGE_A_STEP)
    note_as(features, Feature.BEST_CLOSED_POWER, role, best_power // POWER_STEP)
    note_as(features, Feature.POWER, role, power // POWER_STEP)
    note_as(features, Feature.ATTACK, role, notes.attack[side])
    note_as(features, Feature.FROST, role, frost)
    note_as(features, Feature.DOUBLES, role, doubles)
    note_as(features, Feature.SHADOWS, role, shadows)
    note_as(features, Feature.CORES, role, count(public.held[active]))
    short = public.players[1 - side].deck_count - notes.attack[side]
    note_signed_as(features, Feature.SHORT_OF_LETHAL, role, short + (short >= 0))
    note_text(tables, notes, features, Seen.OWN_ACTIVE + role, public.top[active])


@kernel
def _note_player(public: Public, private: Private, tables: Tables, notes: Notes, features: Features, side: int) -> None:
    role, player, this_turn = side ^ private.side, public.players[side], public.turn.sides[side]
    energy = energy_at_hand(public, tables, side)
    note_as(features, Feature.DECK, role, player.deck_count)
    note_as(features, Feature.HAND, role, player.hand_count)
    note_as(features, Feature.ENERGY, role, player.energy)
    note_as(features, Feature.CHARGED, role, energy)
    note_as(features, Feature.HAS_ENERGIZED, role, this_turn.energized)
    note_as(features, Feature.PLAYED, role, this_turn.played)
    note_as(features, Feature.MISSED, role, this_turn.missed)
    note_as(features, Feature.HEROES, role, count(player.heroes))
    note_as(features, Feature.EVOS, role, count(player.evos))
    note_description(features, notes.themes[side], role)

    unseen = out_of_sight(public, tables, side)
    unseen &= ~(private.hand | private.energy | private.face_down_discards) if side == private.side else -1
    notes.unseen[side], notes.stops[side] = unseen, stops_for(public, tables, unseen, side, notes.active[1 - side])
    note_as(features, Feature.STOPS, role, share_of(notes.stops[side], unseen))
    stops = affordable(tables, notes.stops[side], side, energy - notes.frost[1 - side])
    note_as(features, Feature.AFFORDABLE_STOPS, role, share_of(stops, unseen))
    for each in range(_ROLES):
        share = share_of(unseen & tables.hints.roles[each][side], unseen)
        note_as(features, Feature.UNSEEN_ROLES, role * _ROLES + each, share // _SHARES_A_STEP)
    beyond = unseen & ~affordable(tables, unseen, side, player.energy) & ~tables.of_type[CardType.FLIP][side]
    note_as(features, Feature.UNSEEN_BEYOND, role, share_of(beyond, unseen) // 2)
    dear = unseen & ~affordable(tables, unseen, side, _DEAR)
    note_as(features, Feature.UNSEEN_DEAR, role, share_of(dear, unseen) // 2)


@inlined
def _note_hand(private: Private, tables: Tables, notes: Notes, features: Features) -> None:
    dead, cost = dead_cards(private, tables), 0
    live = private.hand & ~dead
    while live:
        cost, live = cost + tables.cards[first_card(live, private.side)].cost, without_lowest(live)
    notes.can_empty_hand = cost <= notes.energy and not dead
    note(features, Feature.DEAD_CARDS, count(dead))
    note_signed(features, Feature.COST_OF_HAND, cost - notes.energy)
    note(features, Feature.CAN_EMPTY_HAND, notes.can_empty_hand)


@inlined
def _note_replies(public: Public, tables: Tables, notes: Notes, features: Features, enemy: int) -> None:
    roles, cards = tables.hints.roles, notes.unseen[enemy] | public.players[enemy].shown
    energy = energy_at_hand(public, tables, enemy) + is_before(public, Stage.FIRST_SELECTS)
    cards = affordable(tables, cards & (tables.plain[enemy] | tables.particular[enemy]), enemy, energy)
    cards &= ~tables.of_type[CardType.EVO][enemy] | tables.hints.evos_for[notes.active[enemy]]
    notes.replies, notes.top_power = (
        cards & roles[Role.BRAWL][enemy],
        tables.cards[public.top[notes.active[enemy]]].power,
    )
    note(features, Feature.REPLIES, expected_in_hand(public, notes, notes.replies, enemy))
    note(features, Feature.DAMAGE_REPLIES, expected_in_hand(public, notes, cards & roles[Role.OFFENCE][enemy], enemy))
    if is_before(public, Stage.BRAWL):
        for role, lead in enumerate((notes.lead, 3 * POWER_STEP, 6 * POWER_STEP)):
            winning = replies_beating(tables, notes, enemy, lead)
            note_as(features, Feature.WINNING_REPLIES, role, expected_in_hand(public, notes, winning, enemy))


@inlined
def _note_plays(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
) -> None:
    for index in range(1, actions.count):
        if actions.kinds[index] == Act.CHOOSE and notes.play_count < MOST_PLAYS:
            play = notes.plays[notes.play_count]
            preview_play(public, private, tables, policy_state, actions.values[index], play)
            play.index, notes.play_count = index, notes.play_count + 1
    (swing, damage), need = best_of_others(notes, NOBODY, notes.energy), policy_state.workspace.situation.need
    note(features, Feature.MOST_SWING, int(swing) // POWER_STEP)
    note(features, Feature.CAN_TURN_IT, 0 < need <= swing)
    note(features, Feature.MOST_DAMAGE, int(damage))
    note(
        features,
        Feature.CAN_BE_LETHAL,
        notes.attack[private.side] + damage > public.players[1 - private.side].deck_count,
    )


@kernel
def describe_position(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
) -> None:
    side, features.kind = private.side, public.ask
    features.specialty, features.is_secret = _specialty_of(public.ask), False
    take_stock(public, tables, policy_state, side)
    if not policy_state.workspace.has_notes:
        _begin_notes(tables, notes)
    policy_state.workspace.has_notes = True
    notes.foreseen[0], notes.foreseen[1] = notes.settled[0], notes.settled[1]
    notes.energy, notes.play_count = energy_at_hand(public, tables, side), 0
    _note_turn(public, tables, notes, features, side)
    for each in range(2):
        _note_team(public, private, tables, policy_state, notes, features, each)
    for each in range(2):
        _note_player(public, private, tables, notes, features, each)
    notes.lead = notes.power[side] - notes.power[1 - side]
    note_signed(
        features, Feature.DECK_LEAD, (public.players[side].deck_count - public.players[1 - side].deck_count) // 2
    )
    if is_before(public, Stage.BRAWL):
        note_signed(features, Feature.POWER_LEAD, in_steps(notes.lead))
        note(features, Feature.NEED, in_steps(policy_state.workspace.situation.need))
    _note_pace(public, notes, features, side)
    _note_hand(private, tables, notes, features)
    _note_replies(public, tables, notes, features, 1 - side)
    if public.ask == Ask.PRIORITY:
        _note_plays(public, private, actions, tables, policy_state, notes, features)
    elif public.ask == Ask.AIM:
        note_roll(public, private, tables, notes, features)
    note_members(public, private, tables, notes, features)
