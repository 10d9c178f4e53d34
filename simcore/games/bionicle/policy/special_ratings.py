"""What special clauses add to a warrior's worth, and to the maps of danger."""

from simcore.compiler.bits import lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import NO_LANES, floats_in, store
from simcore.contract.status import NOBODY
from simcore.games.bionicle.policy.policy_state import MAP_BLOCKS, FieldMaps, PolicyState
from simcore.games.bionicle.records.clauses import Aim, Clause, Selector, Stat, Step, Timing, Verb
from simcore.games.bionicle.records.state import Mark, Public
from simcore.games.bionicle.records.tables import SOURCES, Source, Tables
from simcore.games.bionicle.rules.roster import card_of, cards_with_specials, cell_of, is_silenced, occupants, uses_left
from simcore.games.bionicle.rules.selection import parties_of, region_of

_KILL_IN_WOUNDS = 6
_POISON_IN_WOUNDS = 2
_AURA_IN_STEPS = 0.75
"""A cell in a friend's aura is worth nearly one step toward a fight."""


@inlined
def _subject(clause: Clause, step: Step) -> Selector:
    return clause.target if step.subject.aim == Aim.NOTHING else step.subject


@inlined
def _wounds_for_enemies(clause: Clause, step: Step) -> float:
    aim, amount = _subject(clause, step).aim, step.amount + step.dice * (step.faces + 1) / 2
    if aim == Aim.SELF or aim == Aim.FRIEND:
        return 0.0
    if step.verb == Verb.BOOST and step.stat == Stat.POISON:
        return _POISON_IN_WOUNDS * amount
    if step.verb == Verb.ATTACK or step.verb == Verb.CONTROL:
        return _KILL_IN_WOUNDS / 2
    return amount if step.verb == Verb.WOUND else float(_KILL_IN_WOUNDS * (step.verb == Verb.KILL))


@kernel
def rate_specials(public: Public, tables: Tables, policy_state: PolicyState) -> None:
    """A clause that works by itself, turn after turn, makes its warrior a better target. One on its death does not."""
    weights, ratings = policy_state.settings, policy_state.workspace.ratings
    cards = cards_with_specials(public, public.roster.squads[0] | public.roster.squads[1])
    while cards:
        number, source = divmod(lowest(cards), SOURCES)
        cards, card = without_lowest(cards), card_of(public, tables, source, number)
        for index in range(card.first_special, card.special_end):
            clause, force = tables.clauses[index], 0.0
            if clause.timing == Timing.DEATH and clause.role == Aim.VICTIM and clause.watched.aim == Aim.SELF:
                continue
            for place in range(clause.step_count):
                step = clause.steps[place]
                is_an_aura = clause.timing == Timing.ALWAYS and _subject(clause, step).aim != Aim.SELF
                force += max(_wounds_for_enemies(clause, step), float(abs(step.amount) * is_an_aura))
            force = min(force, _KILL_IN_WOUNDS)
            ratings.plain_worth[number] += weights.worth_effect + weights.worth_strike * force / 2
            if clause.timing == Timing.USED:
                ratings.force[number] = max(ratings.force[number], force)


@kernel
def _reach(public: Public, clause: Clause, step: Step, user: int) -> int:
    """The cells on which the step could find a warrior. For one that answers a move, where it watches."""
    subject = _subject(clause, step)
    if clause.timing == Timing.MOVE and subject.aim == Aim.ATTACKER:
        subject = clause.watched
    is_a_group = subject.aim == Aim.FRIEND or subject.aim == Aim.ENEMY or subject.aim == Aim.OTHER
    return (
        region_of(public, subject, parties_of(user, cell_of(public, user), NOBODY, NOBODY, 0, 0)) if is_a_group else 0
    )


@inlined
def _note_threat(public: Public, clause: Clause, step: Step, user: int, maps: FieldMaps) -> None:
    """An action takes the place of its user's strike. Any other clause comes on top of that."""
    wounds = _wounds_for_enemies(clause, step)
    cells = _reach(public, clause, step, user) if wounds > 0 else 0
    maps.reach[user] |= cells
    if clause.timing == Timing.USED:
        wounds = max(0.0, wounds - max(0, public.stats[Stat.STRIKE][user]))
    by_cell = maps.wounds_on_entry if clause.timing == Timing.MOVE else maps.special_wounds
    while cells:
        by_cell[lowest(cells)] += wounds
        cells = without_lowest(cells)


@kernel
def map_special_threats(public: Public, tables: Tables, enemy: int, maps: FieldMaps) -> None:
    """Notes the cells that each enemy's special clauses can hurt, without anybody having to strike it first."""
    for block in range(MAP_BLOCKS):
        store(maps.special_wounds, block, floats_in(NO_LANES, 0))
        store(maps.wounds_on_entry, block, floats_in(NO_LANES, 0))
    cards = cards_with_specials(public, occupants(public, public.face_up[enemy]))
    while cards:
        user, source = divmod(lowest(cards), SOURCES)
        cards, card = without_lowest(cards), card_of(public, tables, source, user)
        is_locked = source == Source.ABILITY and public.spot[user] & public.marks[Mark.LOCKED] != 0
        for index in range(card.first_special, card.special_end):
            clause = tables.clauses[index]
            comes_unasked = clause.timing <= Timing.TURN_END or clause.timing == Timing.MOVE
            is_off = clause.timing != Timing.ALWAYS and is_silenced(public, source, user)
            if is_off or not (comes_unasked and uses_left(public, clause, source, user)):
                continue
            for place in range(0 if is_locked and clause.timing == Timing.USED else clause.step_count):
                _note_threat(public, clause, clause.steps[place], user, maps)


@kernel
def favour_auras(public: Public, tables: Tables, side: int, policy_state: PolicyState) -> None:
    cards, cells = cards_with_specials(public, occupants(public, public.face_up[side])), 0
    while cards:
        user, source = divmod(lowest(cards), SOURCES)
        cards, card = without_lowest(cards), card_of(public, tables, source, user)
        for index in range(card.first_special, card.special_end):
            clause = tables.clauses[index]
            for place in range(clause.step_count if clause.timing == Timing.ALWAYS else 0):
                step = clause.steps[place]
                if _subject(clause, step).aim == Aim.FRIEND and step.amount > 0 and step.stat != Stat.POISON:
                    cells |= _reach(public, clause, step, user)
    while cells:
        policy_state.workspace.maps.distance[lowest(cells)] -= _AURA_IN_STEPS * policy_state.settings.advance
        cells = without_lowest(cells)
