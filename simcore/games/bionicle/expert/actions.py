"""Features of one action: who does it, what it does, and to whom or where."""

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import floats, ints, largest, maximum, only, total
from simcore.contract.features import Features
from simcore.contract.status import NOBODY
from simcore.games.bionicle.expert.features import (
    FIRST_USE_KIND,
    RANKS,
    SPECIAL_KIND,
    Feature,
    Notes,
    Party,
    Rank,
    Spot,
)
from simcore.games.bionicle.expert.placing import kind_of_placing, note_build, note_place, note_waiting
from simcore.games.bionicle.expert.warriors import (
    DISTANCE_STEPS,
    SCORE_STEPS,
    note_cell,
    note_standing,
    note_warrior,
    peril_of,
)
from simcore.games.bionicle.policy.features import row_of
from simcore.games.bionicle.policy.policy_state import SCORED_SPECIALS, Appraisal, PolicyState, Workspace
from simcore.games.bionicle.records.board import HALVES, NOWHERE, WITHIN
from simcore.games.bionicle.records.clauses import Aim, Clause, Pick, Stat, Verb
from simcore.games.bionicle.records.state import DIE_FACES, Act, Actions, Mark, Pool, Private, Public
from simcore.games.bionicle.records.tables import SIDE_SHIFT, WARRIORS, Source, Tables
from simcore.games.bionicle.rules.actions import decode_action
from simcore.games.bionicle.rules.movement import neighbours
from simcore.games.bionicle.rules.roster import cell_of, lanes_of
from simcore.players.learned.noting import (
    end_subject,
    end_target,
    is_new_subject,
    is_new_target,
    note,
    note_as,
    note_kind,
    note_signed,
    root,
)

_THE_SIDE = WARRIORS
"""The subject of ending the turn."""
_FIRST_CELL = WARRIORS
"""Among the targets."""
_KILLING_STEPS = 3


@inlined
def _harm_to(appraisal: Appraisal, enemy: int, wounds: float) -> tuple[float, bool]:
    """What it is worth that a blow lands, and whether it kills."""
    through = max(0.0, wounds - appraisal.armour[enemy])
    kills = through >= appraisal.life_left[enemy]
    harm = min(through, appraisal.life_left[enemy]) * appraisal.per_wound[enemy] + kills * appraisal.per_kill[enemy]
    return harm, kills


@kernel
def _note_enemy(
    public: Public,
    workspace: Workspace,
    notes: Notes,
    features: Features,
    actor: int,
    enemy: int,
    wounds: float,
    chance: float,
) -> None:
    side, spot, appraisal = actor >> SIDE_SHIFT, public.spot[enemy], workspace.appraisal
    harm, kills = _harm_to(appraisal, enemy, wounds)
    life_after = int(appraisal.life_left[enemy] - max(0.0, wounds - appraisal.armour[enemy]))
    others = ~lanes_of(1 << actor, side)
    in_reach = (ints(notes.reach, side) & spot != 0) & others
    their_wounds = total(only(in_reach, floats(notes.force, side))) - count(in_reach) * appraisal.armour[enemy]
    note(features, Feature.HARM, root(SCORE_STEPS * harm * chance))
    note(features, Feature.HIT_CHANCE, int(DIE_FACES * chance + 0.5))
    note(features, Feature.KILLS, kills)
    note(features, Feature.LIFE_AFTER, life_after)
    note(features, Feature.EXCESS, -life_after)
    note(features, Feature.OTHERS_CAN_STRIKE, count(in_reach))
    note(features, Feature.OTHERS_COULD_KILL, int(_KILLING_STEPS * their_wounds / max(1, life_after)))
    note(features, Feature.OTHERS_CAN_ARRIVE, count((ints(notes.approach, side) & spot != 0) & others & ~in_reach))


@inlined
def _note_menace(public: Public, notes: Notes, features: Features, enemy: int) -> None:
    side, spot = public.status.to_move, public.spot[enemy]
    note_kind(features, Feature.TARGET_ROW, row_of(lowest(spot), side))
    note(features, Feature.TARGET_BESIDE_REVIVER, spot & notes.beside[1 - side, Rank.REVIVER])
    note(features, Feature.TARGET_BESIDE_LEADER, spot & notes.beside[1 - side, Rank.LEADER])
    menaced = ints(public.spot, side) & notes.reach[enemy] != 0
    armour = maximum(floats(public.stats[Stat.ARMOUR], side), 0)
    would_die = floats(public.life_left, side) + armour <= notes.force[enemy]
    note(features, Feature.TARGET_REACHES, count(menaced))
    note(features, Feature.TARGET_COULD_KILL, count(menaced & would_die))
    for rank in range(Rank.LEADER.value, RANKS):
        note_as(features, Feature.MENACES, rank, menaced & lanes_of(notes.ranked[rank], side))


@inlined
def _best_blow(public: Public, appraisal: Appraisal, cells: int, wounds: float, blockable: bool) -> tuple[int, bool]:
    """At the enemies on these cells: its worth in steps, and whether any could kill."""
    best, can_kill = 0.0, False
    while cells:
        enemy, cells = public.occupant[lowest(cells)], without_lowest(cells)
        harm, kills = _harm_to(appraisal, enemy, wounds)
        best, can_kill = max(best, harm * (appraisal.hit_chance[enemy] if blockable else 1)), can_kill or kills
    return root(SCORE_STEPS * best), can_kill


@inlined
def _best_strike(public: Public, tables: Tables, appraisal: Appraisal, number: int, cell: int) -> tuple[int, bool]:
    side = number >> SIDE_SHIFT
    cells = neighbours(1 << cell, tables.options.reach, side) & public.face_up[1 - side]
    return _best_blow(public, appraisal, cells, public.stats[Stat.STRIKE][number], True)


@inlined
def _note_destination(public: Public, workspace: Workspace, notes: Notes, features: Features, cell: int) -> None:
    if is_new_target(features, _FIRST_CELL + cell):
        note_cell(public, workspace, notes, features, Spot.DESTINATION, cell)
        end_target(features)


@kernel
def _note_journey(
    public: Public, tables: Tables, workspace: Workspace, notes: Notes, features: Features, actor: int, cell: int
) -> None:
    side, maps, origin = actor >> SIDE_SHIFT, workspace.maps, lowest(notes.spots[actor])
    note_standing(public, notes, features, Spot.DESTINATION, actor, cell)
    note_signed(features, Feature.ADVANCE, row_of(cell, side) - row_of(origin, side))
    note_signed(features, Feature.NEARER, root(DISTANCE_STEPS * (maps.distance[origin] - maps.distance[cell])))
    note_signed(features, Feature.SAFER, int(2 * (maps.blows[origin] - maps.blows[cell])))
    note(features, Feature.UNCOVERS, public.face_down[1 - side] and contains(HALVES[1 - side], cell))
    strike, can_kill = _best_strike(public, tables, workspace.appraisal, actor, cell)
    note(features, Feature.STRIKE_FROM_THERE, strike)
    aiming, uses = public.roster.aiming[Source.ABILITY], workspace.ratings.uses[Source.ABILITY]
    in_range = WITHIN[aiming.distance[actor], cell] & public.face_up[1 - side] & aiming.pools[Pool.ENEMIES][actor]
    if in_range:
        blockable = contains(uses.blockable, actor)
        shot, shot_kills = _best_blow(public, workspace.appraisal, in_range, uses.wounds[actor], blockable)
        note(features, Feature.SHOT_FROM_THERE, shot)
        note(features, Feature.ENEMIES_IN_RANGE, count(in_range))
        can_kill |= shot_kills
    note(features, Feature.KILLS_FROM_THERE, can_kill)


@inlined
def _note_swap(
    public: Public, tables: Tables, workspace: Workspace, notes: Notes, features: Features, actor: int, partner: int
) -> None:
    origin, cell = notes.spots[actor], cell_of(public, partner)
    note_cell(public, workspace, notes, features, Spot.DESTINATION, cell)
    _note_journey(public, tables, workspace, notes, features, actor, cell)
    if partner >> SIDE_SHIFT == actor >> SIDE_SHIFT:
        strike, _ = _best_strike(public, tables, workspace.appraisal, partner, lowest(origin))
        note(features, Feature.PARTNER_STRIKE, strike)
    note(features, Feature.PARTNER_PERIL, peril_of(public, notes, partner, origin)[0])


@inlined
def _note_steps(clause: Clause, features: Features) -> tuple[float, bool]:
    """Returns the wounds that it deals to a target, and whether they can be blocked."""
    wounds, blockable = 0.0, False
    for place in range(clause.step_count):
        step = clause.steps[place]
        note_kind(features, Feature.VERBS, step.verb)
        note(features, Feature.LASTS, step.lasting)
        if step.verb == Verb.BOOST:
            note_kind(features, Feature.BOOSTS, step.stat)
        if step.verb == Verb.WOUND and not step.on_self:
            wounds, blockable = wounds + step.amount + step.dice * (step.faces + 1) / 2, blockable or step.blockable
        elif step.verb == Verb.WOUND:
            note(features, Feature.HURTS_ITSELF, True)
        else:
            note_signed(features, Feature.AMOUNT, step.amount)
    return wounds, blockable


@inlined
def _note_area(public: Public, appraisal: Appraisal, features: Features, side: int, cells: int, wounds: float) -> None:
    enemies, harm, kills = cells & public.face_up[1 - side], 0.0, 0
    note_as(features, Feature.REACHES, 0, count(cells & public.face_up[side]))
    note_as(features, Feature.REACHES, 1, count(enemies))
    note(features, Feature.WOUNDED_REACHED, count(cells & public.face_up[side] & public.marks[Mark.WOUNDED]))
    while enemies:
        more, dies = _harm_to(appraisal, public.occupant[lowest(enemies)], wounds)
        harm, kills, enemies = harm + more, kills + dies, without_lowest(enemies)
    note(features, Feature.HARM, root(SCORE_STEPS * harm))
    note(features, Feature.KILLS_AT_ONCE, kills)


@inlined
def _note_target(
    public: Public, tables: Tables, workspace: Workspace, notes: Notes, features: Features, number: int
) -> None:
    if is_new_target(features, number):
        is_friend = number >> SIDE_SHIFT == public.status.to_move
        party = (Party.FRIEND if contains(public.alive, number) else Party.FALLEN) if is_friend else Party.ENEMY
        note_warrior(public, tables, workspace, notes, features, party, number)
        if party == Party.FRIEND:
            note_cell(public, workspace, notes, features, Spot.FRIEND, cell_of(public, number))
            note_standing(public, notes, features, Spot.FRIEND, number, cell_of(public, number))
        elif party == Party.ENEMY:
            _note_menace(public, notes, features, number)
        end_target(features)


@kernel
def _note_use(
    public: Public,
    tables: Tables,
    workspace: Workspace,
    notes: Notes,
    features: Features,
    clause: Clause,
    actor: int,
    target: int,
    affected: int,
) -> None:
    """`affected` has the cells that a plain use could work on."""
    side, aim, is_chosen = actor >> SIDE_SHIFT, clause.target.aim, clause.target.pick == Pick.CHOSEN
    other = target
    if aim != Aim.FALLEN_FRIEND:
        other = NOBODY if aim == Aim.EMPTY_CELL or contains(notes.spots[actor], target) else public.occupant[target]
    if is_chosen and other != NOBODY:
        _note_target(public, tables, workspace, notes, features, other)
    elif is_chosen and aim == Aim.EMPTY_CELL:
        _note_destination(public, workspace, notes, features, target)
    wounds, blockable = _note_steps(clause, features)
    if not is_chosen:
        _note_area(public, workspace.appraisal, features, side, affected, wounds)
    elif aim == Aim.FALLEN_FRIEND:
        note(features, Feature.SAFE_RETURN, affected & ~workspace.maps.in_danger)
    elif aim == Aim.EMPTY_CELL:
        _note_journey(public, tables, workspace, notes, features, actor, target)
    elif other == NOBODY:
        note(features, Feature.ON_ITSELF, aim != Aim.HIDDEN_ENEMY)
    elif clause.steps[0].verb == Verb.SWAP:
        _note_swap(public, tables, workspace, notes, features, actor, other)
    elif other >> SIDE_SHIFT != side:
        chance = workspace.appraisal.hit_chance[other] if blockable else 1.0
        _note_enemy(public, workspace, notes, features, actor, other, wounds, chance)


@inlined
def _note_actor(
    public: Public, tables: Tables, workspace: Workspace, notes: Notes, features: Features, actor: int, cell: int
) -> None:
    note_warrior(public, tables, workspace, notes, features, Party.ACTOR, actor)
    if cell != NOWHERE:
        note_cell(public, workspace, notes, features, Spot.ORIGIN, cell)
        note_standing(public, notes, features, Spot.ORIGIN, actor, cell)
        note(features, Feature.ITS_BEST_SCORE, root(SCORE_STEPS * workspace.scores.best[actor]))
        note_kind(features, Feature.ITS_BEST_KIND, workspace.scores.kinds[actor])
        side, movement = actor >> SIDE_SHIFT, tables.options.movement
        could_enter = ints(public.spot, side) & neighbours(1 << cell, movement, 1 - side) != 0
        idle_force = largest(only(could_enter & ~notes.in_contact[side], floats(notes.force, side)))
        note(features, Feature.BLOCKS_A_FRIEND, int(idle_force))
        enemies = notes.stops[1 - side] | public.face_up[1 - side]
        note(features, Feature.BLOCKS_AN_ENEMY, neighbours(1 << cell, movement, side) & enemies)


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
    workspace, (kind, actor, cell, target, special) = policy_state.workspace, decode_action(actions, index)
    if is_new_subject(features, _THE_SIDE if kind == Act.END_TURN else actor):
        if kind != Act.END_TURN:
            _note_actor(public, tables, workspace, notes, features, actor, cell)
        if kind == Act.PLACE:
            note_build(public, tables, workspace, features, actor)
            note_waiting(public, private, notes, features, actor)
        end_subject(features)
    features.kind = kind
    if kind == Act.MOVE:
        _note_destination(public, workspace, notes, features, target)
        _note_journey(public, tables, workspace, notes, features, actor, target)
    elif kind == Act.STRIKE:
        enemy, wounds = public.occupant[target], public.stats[Stat.STRIKE][actor]
        _note_target(public, tables, workspace, notes, features, enemy)
        _note_enemy(public, workspace, notes, features, actor, enemy, wounds, workspace.appraisal.hit_chance[enemy])
    elif kind == Act.PLACE:
        note_cell(public, workspace, notes, features, Spot.DESTINATION, target)
        note_place(public, private, tables, workspace, notes, features, target)
    elif kind == Act.RETURN:
        note_cell(public, workspace, notes, features, Spot.DESTINATION, target)
        note_standing(public, notes, features, Spot.DESTINATION, actor, target)
    elif kind != Act.END_TURN:
        clause = tables.clauses[special or public.roster.aiming[kind].clause[actor]]
        features.kind = SPECIAL_KIND if special else FIRST_USE_KIND + workspace.ratings.uses[kind].purpose[actor]
        _note_use(
            public,
            tables,
            workspace,
            notes,
            features,
            clause,
            actor,
            target,
            0 if special else actions.affected[kind][actor],
        )
        note_kind(features, Feature.SOURCE, kind)
        if special:
            note_kind(features, Feature.COST, clause.cost)
            note(features, Feature.IS_COUNTED, clause.uses + clause.pause)
            if index - actions.first_special < SCORED_SPECIALS:
                score = workspace.scores.specials[index - actions.first_special]
                note_signed(features, Feature.SPECIAL_SCORE, root(SCORE_STEPS * score))
    note_kind(features, Feature.KIND, features.kind)
    if kind == Act.PLACE:
        features.kind = kind_of_placing(target, private.side)
    if cell != NOWHERE and not special:
        scores = workspace.scores
        note(features, Feature.IS_ITS_BEST, scores.kinds[actor] == kind and scores.targets[actor] == 1 << target)
