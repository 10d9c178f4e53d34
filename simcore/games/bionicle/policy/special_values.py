"""What the steps and clauses of special cards are worth, one warrior at a time and for either side."""

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bionicle.policy.fighting import actions_left
from simcore.games.bionicle.policy.policy_state import PolicyState
from simcore.games.bionicle.policy.special_worth import (
    change_worth,
    harm,
    hit_chance,
    place_worth,
    points_worth,
    wounds_through,
)
from simcore.games.bionicle.records.board import FIELD
from simcore.games.bionicle.records.clauses import CURABLE, Aim, Clause, Condition, Stat, Step, Timing, Verb
from simcore.games.bionicle.records.state import DIE_FACES, Mark, Public
from simcore.games.bionicle.records.tables import SIDE_SHIFT, SOURCES, Source, Tables
from simcore.games.bionicle.rules.arrivals import card_to_summon
from simcore.games.bionicle.rules.blows import Blow, blow_of, strike_of
from simcore.games.bionicle.rules.effects import works_on_cells
from simcore.games.bionicle.rules.masks import can_wear, nearest_mask
from simcore.games.bionicle.rules.roster import card_of, cards_with_specials, cell_of, having, occupants
from simcore.games.bionicle.rules.selection import (
    Parties,
    aimed_at,
    amount_of,
    candidates,
    parties_of,
    passing,
    picked,
    reachable,
)
from simcore.games.bionicle.rules.special_steps import betrayed_by, can_be_carried, is_a_shove, shoved_to
from simcore.games.bionicle.rules.triggers import is_set_off

_MASK_IN_LIFE = 2
"""A mask is worth about this many points of life."""
_POISON_TURNS = 3
_ROLLS_WEIGHED = 6


@inlined
def chance_of(condition: Condition) -> float:
    return count(condition.pips) / DIE_FACES if condition.pips else 0.5 if condition.is_about_step else 1.0


@inlined
def mean_pips(step: Step) -> int:
    return abs(step.dice) * (step.faces + 1) // 2


@kernel
def _wounding(
    public: Public, tables: Tables, policy_state: PolicyState, step: Step, parties: Parties, number: int
) -> float:
    """Dice are weighed over their range, since only the high rolls may kill."""
    rolls, dice, value = _ROLLS_WEIGHED if step.dice else 1, abs(step.dice), 0.0
    for index in range(rolls):
        pips = dice + round(dice * (step.faces - 1) * index / (_ROLLS_WEIGHED - 1))
        wounds = amount_of(public, step, parties, number, pips)
        value += harm(
            public, policy_state, number, wounds_through(public, tables, number, wounds, parties.user, blow_of(step))
        )
    return value / rolls * (hit_chance(public, tables, number, parties.user) if step.blockable else 1.0)


@kernel
def _striking(public: Public, tables: Tables, policy_state: PolicyState, attacker: int, defender: int) -> float:
    if defender == NOBODY or not public.spot[attacker]:
        return 0.0
    wounds = wounds_through(
        public, tables, defender, strike_of(public, tables, attacker, defender), attacker, Blow.STRIKE
    )
    return harm(public, policy_state, defender, wounds) * hit_chance(public, tables, defender, attacker)


@inlined
def _mask_worth(public: Public, tables: Tables, policy_state: PolicyState, verb: int, user: int, number: int) -> float:
    worth = _MASK_IN_LIFE * policy_state.settings.worth_life
    if verb == Verb.RECOVER_MASK:
        return worth if nearest_mask(public, tables, number, FIELD) != NOBODY else 0.0
    if verb == Verb.OPEN_MASK:
        return worth / 4 if public.spot[number] & public.marks[Mark.MASK_CLOSED] and actions_left(public) > 1 else 0.0
    is_worn_again = verb == Verb.STEAL_MASK and can_wear(public, tables, user)
    is_a_friend = user >> SIDE_SHIFT == number >> SIDE_SHIFT
    lost = 1 + is_worn_again * (-1 if is_a_friend else 1)
    return -worth * lost if contains(public.masked, number) else 0.0


@inlined
def _cure_worth(public: Public, policy_state: PolicyState, number: int) -> float:
    value, afflictions = 0.0, CURABLE
    while afflictions:
        stat, afflictions = lowest(afflictions), without_lowest(afflictions)
        from_steps = public.stats[stat][number] - public.specials.passives[stat][number]
        if stat == Stat.POISON:
            value += harm(public, policy_state, number, from_steps * _POISON_TURNS)
        elif from_steps:
            value += policy_state.settings.hinder
    return value


@kernel
def good_for(
    public: Public, tables: Tables, policy_state: PolicyState, step: Step, parties: Parties, number: int
) -> float:
    """What one step on a warrior is worth to that warrior's own side."""
    weights, ratings, verb, user = policy_state.settings, policy_state.workspace.ratings, step.verb, parties.user
    amount, spot = amount_of(public, step, parties, number, mean_pips(step)), public.spot[number]
    if verb == Verb.GAIN or verb == Verb.LOSE:
        return points_worth(public, policy_state, number >> SIDE_SHIFT, amount if verb == Verb.GAIN else -amount, step)
    if verb == Verb.REVIVE:
        decides = contains(tables.key_units, number) or number == tables.queens
        return weights.revive * ratings.plain_worth[number] + decides * (weights.restore + ratings.stake[number])
    if not spot or verb == Verb.CHOOSE:
        return 0.0
    if verb == Verb.WOUND:
        return -_wounding(public, tables, policy_state, step, parties, number)
    if verb == Verb.KILL:
        is_safe = public.stats[Stat.INVULNERABLE][number] > 0
        return 0.0 if is_safe else -harm(public, policy_state, number, public.life_left[number])
    if verb == Verb.HEAL:
        healed = min(amount, public.roster.life[number] - public.life_left[number])
        return weights.heal * ratings.worth[number] * ratings.per_life[number] * healed
    if verb == Verb.CURE:
        return _cure_worth(public, policy_state, number)
    if verb == Verb.BOOST and step.stat == Stat.TOKENS:
        # A card gives tokens to friends for them to spend, and to enemies to mark them.
        tokens = public.stats[Stat.TOKENS][number]
        change = max(-tokens, min(amount, step.largest - tokens))
        return weights.hinder * change * (1 if number >> SIDE_SHIFT == user >> SIDE_SHIFT else -1)
    if verb == Verb.BOOST:
        turns = _POISON_TURNS if step.lasting else min(step.rounds, _POISON_TURNS)
        return change_worth(public, policy_state, number, step.stat, amount, turns)
    if verb == Verb.CLOSE or verb == Verb.LOCK or verb == Verb.OPEN:
        is_closed, force = spot & public.marks[Mark.CLOSED] != 0, max(1, public.stats[Stat.STRIKE][number])
        turns = (verb == Verb.LOCK) * (_POISON_TURNS if step.lasting else min(step.rounds, _POISON_TURNS))
        return weights.hinder * (force * is_closed if verb == Verb.OPEN else is_closed - 1 - force * turns / 2)
    if verb == Verb.ATTACK:
        return -_striking(public, tables, policy_state, user, number)
    if verb == Verb.CONTROL:
        return -_striking(public, tables, policy_state, number, betrayed_by(public, number))
    if verb == Verb.MOVE_AGAIN:
        return weights.advance / 2 * (contains(public.moved, number) and actions_left(public) > 1)
    if is_a_shove(verb):
        end = shoved_to(public, tables, verb, user, parties.cell, number, amount)
        return place_worth(public, policy_state, number, end) - place_worth(public, policy_state, number, lowest(spot))
    if verb == Verb.SWAP:
        return place_worth(public, policy_state, number, parties.cell) - place_worth(
            public, policy_state, number, lowest(spot)
        )
    return _mask_worth(public, tables, policy_state, verb, user, number)


@kernel
def cells_worth(
    public: Public, tables: Tables, policy_state: PolicyState, step: Step, parties: Parties, cells: int
) -> float:
    """Of a step on cells, to its user's side."""
    weights, workspace, user = policy_state.settings, policy_state.workspace, parties.user
    if not cells:
        return 0.0
    if step.verb == Verb.JUMP or step.verb == Verb.CARRY:
        mover = user if step.verb == Verb.JUMP else parties.victim
        if not can_be_carried(public, user, mover):
            return 0.0
        gain = place_worth(public, policy_state, mover, lowest(cells))
        gain -= place_worth(public, policy_state, mover, cell_of(public, mover))
        return gain if mover >> SIDE_SHIFT == user >> SIDE_SHIFT else -gain
    if step.verb == Verb.LOOK:
        return weights.look * (workspace.maps.hiding & cells & ~public.looked_at != 0)
    if step.verb == Verb.REVEAL:
        return weights.cross * count(workspace.maps.hiding & cells) / max(1, count(workspace.maps.hiding))
    index = card_to_summon(public, tables, step, user >> SIDE_SHIFT)
    if index == NOBODY:
        return 0.0
    card = tables.cards[Source.ABILITY, index]
    worth = weights.worth_strike * card.strike + weights.worth_life * card.life + weights.worth_effect
    # It is worth what the enemy must spend to be rid of it, and it comes closed, so a safe cell is better.
    danger = workspace.maps.blows[lowest(cells)] if user >> SIDE_SHIFT == public.status.to_move else 0.0
    return count(cells) * worth * (weights.wound + weights.focus + weights.kill) / (1 + danger / 4)


@kernel
def subjects_of(public: Public, tables: Tables, step: Step, parties: Parties) -> int:
    subjects = parties.target_cells if works_on_cells(step) else parties.targets
    if step.subject.aim != Aim.NOTHING:
        subjects = picked(public, step.subject, parties, reachable(public, tables, step.subject, parties))
    if not works_on_cells(step):
        subjects &= ~(having(public, Stat.IMMUNE) & public.roster.squads[1 - (parties.user >> SIDE_SHIFT)])
    return passing(public, step.condition, parties, subjects)


@inlined
def acts_once_a_side(step: Step) -> bool:
    return step.verb == Verb.GAIN or step.verb == Verb.LOSE


@kernel
def _trigger_worth(
    public: Public, tables: Tables, policy_state: PolicyState, clause: Clause, parties: Parties, dying: int
) -> float:
    """To its user's side. The set `dying` will be dead by then."""
    if not passing(public, clause.condition, parties, 1):
        return 0.0
    side, value = parties.user >> SIDE_SHIFT, 0.0
    parties = aimed_at(
        parties, clause.target, picked(public, clause.target, parties, candidates(public, tables, clause, parties))
    )
    for index in range(clause.step_count):
        step = clause.steps[index]
        subjects, chance = subjects_of(public, tables, step, parties), chance_of(step.condition)
        if works_on_cells(step):
            value += chance * cells_worth(public, tables, policy_state, step, parties, subjects)
            continue
        if step.verb != Verb.REVIVE and not acts_once_a_side(step):
            subjects &= ~dying
        while subjects:
            number = lowest(subjects)
            subjects &= ~(public.roster.squads[number >> SIDE_SHIFT] if acts_once_a_side(step) else 1 << number)
            good = good_for(public, tables, policy_state, step, parties, number)
            if step.verb == Verb.REVIVE and contains(dying, number):
                # It undoes the kill and no more, so that the blow is still worth striking.
                good = policy_state.settings.kill * policy_state.workspace.ratings.worth[number] / 2
            value += chance * (good if number >> SIDE_SHIFT == side else -good)
    return value * chance_of(clause.condition)


@kernel
def triggers_worth(
    public: Public, tables: Tables, policy_state: PolicyState, timing: Timing, attacker: int, victim: int, dying: int
) -> float:
    """To the side to move: all that this would set off. What those set off in turn is not followed."""
    value = 0.0
    cards = cards_with_specials(public, occupants(public, FIELD)) if contains(tables.timings, timing) else 0
    while cards:
        user, source = divmod(lowest(cards), SOURCES)
        cards, card = without_lowest(cards), card_of(public, tables, source, user)
        for index in range(card.first_special, card.special_end):
            clause = tables.clauses[index]
            if clause.timing == timing and is_set_off(public, clause, source, user, attacker, victim):
                parties = parties_of(user, cell_of(public, user), attacker, victim, 0, 0)
                worth = _trigger_worth(public, tables, policy_state, clause, parties, dying)
                value += worth if user >> SIDE_SHIFT == public.status.to_move else -worth
    return value


@kernel
def wounds_set_off(
    public: Public, tables: Tables, policy_state: PolicyState, attacker: int, victim: int, wounds: int
) -> float:
    """To the side to move, for wounds that get through."""
    if wounds <= 0:
        return 0.0
    dying = 1 << victim if wounds >= public.life_left[victim] else 0
    value = triggers_worth(public, tables, policy_state, Timing.WOUND, attacker, victim, dying)
    return (
        value + triggers_worth(public, tables, policy_state, Timing.DEATH, attacker, victim, dying) if dying else value
    )
