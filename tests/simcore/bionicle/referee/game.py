"""The whole battle once more in plain Python, for the kernel to be compared with.

It shares with the kernel only the parsed effects, the formations and the stream of dice.
"""

import math
from typing import NamedTuple

from simcore.contract.status import Outcome
from simcore.games.bionicle.cards.packing import numbered
from simcore.games.bionicle.cards.table import is_called
from simcore.games.bionicle.records.clauses import Aim, Pick, Stat, Timing, Verb
from simcore.games.bionicle.records.state import Act, Luck
from simcore.runtime import streams
from tests.simcore.bionicle.referee.position import ABILITY, CELLS, Fighter, Item, Scope, depth, walk
from tests.simcore.bionicle.referee.steps import Steps

END_TURN = (Act.END_TURN, None, None, None)


class FollowUp(NamedTuple):
    user: Fighter
    source: int
    item: Item
    place: int
    victim: Fighter | None
    repeats: int
    taken: tuple = ()


class Referee(Steps):
    def __init__(self, squads, rules, cells, first, luck):
        self.rules, self.luck, self.dice = rules, luck, streams.Stream.new()
        self.revivals = math.inf if rules["revivals"] == "unlimited" else rules["revivals"]
        self.fighters = {
            number: Fighter(
                number, Item(each.warrior), each.mask and Item(each.mask, number), cells[number], self.revivals
            )
            for number, each in numbered(squads)
        }
        self.masks = [each.mask for each in self.everyone() if each.mask]
        self.decks = [list(squad.deck) for squad in squads]
        self.key_units = [each for each in self.everyone() if each.own.card["class"] in ("toa", "turaga")]
        (self.queens,) = (each for each in self.everyone() if each.own.card["class"] == "queens")
        self.side, self.turn, self.last_wound, self.next_points = first, 0, 0, [0, 0]
        self.waiting, self.just_fallen, self.reviving, self.outcome = [], [], None, Outcome.PLAYING
        self.follow_up = None
        for each in self.everyone():
            each.life = each.full_life
        for each in sorted(self.everyone(), key=lambda each: each.cell):
            if depth(each.cell, each.side):
                self.turn_up(each)
        self._uncover()
        self._begin_turn(first)

    def roll(self, faces):
        return streams.roll(self.dice, faces)

    def below(self, limit):
        return streams.below(self.dice, limit)

    def turn_up(self, fighter):
        fighter.face_up, fighter.seen = True, False
        self.announce(Timing.REVEAL, fighter, None)

    def _uncover(self):
        both = not (self.standing(0) and self.standing(1) and self.queens.alive)
        for side in (0, 1):
            if both or any(depth(each.cell, side) < 3 for each in self.standing(1 - side)):
                for each in sorted(self.hidden(side), key=lambda each: each.cell):
                    self.turn_up(each)

    def take_stock(self):
        self._uncover()
        for each in self.standing() if self.rules["dropped_masks"] == "regained" else ():
            self.pick_up_mask(each, 0)
        self.refresh()

    def change_points(self, side, points, next_turn=False):
        if next_turn or side != self.side:
            self.next_points[side] += points
        else:
            self.points = max(0, self.points + points)

    def legal(self):
        """Each as (kind, warrior, target, the clause's place on its card)."""
        if self.reviving:
            use, scope = self.reviving
            clause = use.item.effect.clauses[use.place]
            return [
                (Act.RETURN, scope.targets[0].number, cell, None)
                for cell in self.region(clause.target, scope) & self.empty()
            ]
        actors = self.standing(self.side) + self.hidden(self.side) * (self.rules["back_row"] == "acts")
        paid = (action for each in actors if self.points for action in self._actions_of(each))
        return [END_TURN, *self._follow_ups(), *(each for each in paid if not self._is_follow_up(*each))]

    def _is_follow_up(self, kind, number, _, place):
        pending = self.follow_up
        is_its_card = pending and (pending.source, pending.user.number) == (kind, number)
        return is_its_card and dict(pending.user.items).get(kind) is pending.item and pending.place == place

    def _follow_ups(self):
        pending = self.follow_up
        if not (pending and pending.user.alive):
            return []
        targets = self._targets(
            pending.item.effect.clauses[pending.place], Scope(pending.user, None, pending.victim), pending.taken
        )
        return [(Act(pending.source), pending.user.number, each, "follow-up") for each in targets]

    def _actions_of(self, fighter):
        cell, number, side = fighter.cell, fighter.number, self.side
        if not (fighter.moved or fighter.has(Stat.ROOTED)) and (
            not fighter.closed or self.rules["closed_moves"] == "true"
        ):
            passable = set(CELLS) if fighter.has(Stat.FLYING) else self.empty()
            ends = walk(cell, fighter.stat(Stat.MOVE), self.rules["movement"], side, passable) & self.empty()
            yield from ((Act.MOVE, number, end, None) for end in ends)
        if not (fighter.closed or fighter.has(Stat.DISARMED)):
            reach = walk(cell, 1 + max(0, fighter.stat(Stat.RANGE)), self.rules["reach"], side, set(CELLS))
            foes = [each for each in self.standing(1 - side) if each.cell in reach and not each.has(Stat.INVISIBLE)]
            foes = [each for each in foes if each.has(Stat.TAUNT)] or foes
            yield from ((Act.STRIKE, number, each.cell, None) for each in foes)
        for source, item in fighter.items:
            if not (fighter.is_silent(source) or (fighter.closed if source == ABILITY else fighter.mask_closed)):
                for place, clause in enumerate(item.effect.clauses):
                    if (
                        clause.timing == Timing.USED
                        and clause.cost <= self.points
                        and self.is_ready(fighter, item, place)
                    ):
                        yield from (
                            (Act(source), number, each, place) for each in self._targets(clause, Scope(fighter))
                        )

    def _targets(self, clause, scope, taken=()):
        first, target = clause.steps[0], clause.target
        if first.verb == Verb.CARRY and not self.can_be_carried(scope.user, scope.victim):
            return []
        if first.verb == Verb.SUMMON:
            has_room = target.aim != Aim.SELF or self.reachable(first.subject, scope)
            if not (has_room and self.to_summon(first, self.side)):
                return []
        found = self.candidates(clause, scope) if self.holds(clause.condition, scope) else []
        found = [each for each in found if each not in taken]
        if target.pick != Pick.CHOSEN:
            return [scope.user.cell] if found else []
        if target.aim in (Aim.EMPTY_CELL, Aim.HIDDEN_ENEMY):
            return found
        return [each.number if target.aim == Aim.FALLEN_FRIEND else each.cell for each in found]

    def play(self, kind, number, target, place):
        if kind == Act.RETURN:
            (use, scope), self.reviving = self.reviving, None
            scope.cells = [target]
            self._resolve_use(use, scope)
        elif place == "follow-up":
            self._aim_use(self.follow_up, target)
        elif kind != Act.END_TURN:
            self._act(kind, self.fighters[number], target, place)
        if self.reviving:
            return
        if kind != Act.END_TURN:
            self.actions += 1
            self._work_chain(self.actions > self.rules["action_die"] + 200)
        if kind == Act.END_TURN or not self._follow_ups():
            self.follow_up = None
        if self.outcome == Outcome.PLAYING and (kind == Act.END_TURN or not (self.points or self.follow_up)):
            self._end_turn()

    def _act(self, kind, fighter, target, place):
        self.points, self.follow_up = self.points - 1, None
        if not fighter.face_up:
            self.turn_up(fighter)
            self.refresh()
        if kind == Act.MOVE:
            fighter.cell, fighter.moved = target, True
            fighter.end_changes_until(Timing.MOVE)
            self.announce(Timing.MOVE, fighter, None)
        elif kind == Act.STRIKE:
            fighter.closed = True
            self.strike(fighter, self.on(target))
        else:
            self._use(fighter, kind, target, place)

    def _use(self, fighter, source, target, place):
        item = dict(fighter.items)[source]
        clause = item.effect.clauses[place]
        self.points -= clause.cost - 1
        self.spend(fighter, item, place)
        setattr(fighter, "closed" if source == ABILITY else "mask_closed", True)
        self._aim_use(FollowUp(fighter, source, item, place, None, clause.repeats), target)

    def _aim_use(self, use, target):
        clause, scope = use.item.effect.clauses[use.place], Scope(use.user, None, use.victim)
        if clause.target.pick != Pick.CHOSEN:
            self.aim(clause, scope, self.pick(clause.target, scope, self.candidates(clause, scope)))
        elif clause.target.aim == Aim.FALLEN_FRIEND:
            scope.targets, self.reviving = [self.fighters[target]], (use, scope)
            return
        else:
            self.aim(
                clause, scope, [target if clause.target.aim in (Aim.EMPTY_CELL, Aim.HIDDEN_ENEMY) else self.on(target)]
            )
        self._resolve_use(use, scope)

    def _resolve_use(self, use, scope):
        clause, chosen = use.item.effect.clauses[use.place], (*scope.targets, *scope.cells)
        victim, self.follow_up = next(iter(scope.targets), None), None
        if self.resolve(clause, scope) and clause.leads_on:
            repeats = use.item.effect.clauses[use.place + 1].repeats
            self.follow_up = use._replace(place=use.place + 1, victim=victim, repeats=repeats, taken=())
        elif use.repeats > 1:
            self.follow_up = use._replace(repeats=use.repeats - 1, taken=use.taken + chosen * clause.distinct)

    def _work_chain(self, is_endless=False):
        self.take_stock()
        for worked, (item, place, scope) in enumerate(self.waiting):
            if is_endless := is_endless or len(self.waiting) > 1000 or len(self.waiting) - worked > 256:
                break
            clause = item.effect.clauses[place]
            if self.is_ready(scope.user, item, place) and self.holds(clause.condition, scope):
                self.aim(clause, scope, self.pick(clause.target, scope, self.candidates(clause, scope)))
                if scope.targets or scope.cells:
                    self.spend(scope.user, item, place)
                    self.resolve(clause, scope)
        self.waiting, self.just_fallen = [], []
        self.outcome = Outcome.TIMEOUT if is_endless else self._victory()

    def _end_turn(self):
        self.points = 0
        self.announce(Timing.TURN_END, None, None)
        self._work_chain()
        self.next_points[self.side], self.points = self.next_points[self.side] + self.points, 0
        if self.outcome != Outcome.PLAYING:
            return
        if self.rules["victory"] == "one-turn" and self.side == 0 and not all(each.alive for each in self.key_units):
            self.outcome = Outcome.SECOND_SIDE_WINS if self.queens.alive else Outcome.DRAW
        elif self.turn >= self.rules["turn_limit"] or self.turn - self.last_wound >= self.rules["quiet_limit"]:
            self.outcome = Outcome.TIMEOUT
        else:
            self._begin_turn(1 - self.side)

    def _begin_turn(self, side):
        self.side, self.turn, self.actions = side, self.turn + 1, 0
        streams.open_stream(self.dice, self.luck, Luck.ACTION_DIE, self.turn)
        self.points = self.roll(self.rules["action_die"])
        streams.open_stream(self.dice, self.luck, Luck.BLOCK_DIE, self.turn)
        for each in self.everyone():
            each.moved = False
        for each in self.standing(side):
            each.closed, each.locked, each.mask_closed = each.locked or each.has(Stat.FROZEN), False, False
        self.take_stock()
        for each in self.standing(side):
            self.lose_life(each, 0 if each.has(Stat.INVULNERABLE) else each.stat(Stat.POISON), None)
            self.heal(each, each.stat(Stat.REGENERATION) * each.alive)
        for each in self.everyone():
            each.changes = [change for change in each.changes if change[2] is None or change[2] > self.turn]
        self.change_points(side, self.next_points[side])
        self.next_points[side] = 0
        self.announce(Timing.TURN_START, None, None)
        self._work_chain()
        self.points = max(1, self.points)

    def _revivals_of(self, fighter, dead):
        most = 0
        for _, item in fighter.items:
            for place, clause in enumerate(item.effect.clauses):
                fallen = [
                    each
                    for each in (clause.target, *(step.subject for step in clause.steps))
                    if each and each.aim == Aim.FALLEN_FRIEND
                ]
                if any(
                    not each.names or any(is_called(unit.own.card, name) for name in each.names)
                    for each in fallen
                    for unit in dead
                ):
                    at_once = sum(32 if each.pick == Pick.ALL else each.most for each in fallen)
                    most += (clause.uses - item.made[place] if clause.uses else math.inf) * at_once
        return min(most, fighter.revivals)

    def _victory(self):
        queens, dead = self.queens.alive, [each for each in self.key_units if not each.alive]
        revivals = {each: self._revivals_of(each, dead) for each in self.everyone(0)}
        lost = dead and (
            not any(left for each, left in revivals.items() if each.alive) or len(dead) > sum(revivals.values())
        )
        spirit, makuta = (any(each.alive for each in self.everyone(side)) for side in (0, 1))
        spirit_wins, makuta_wins, draw = {
            "sudden-death": (not queens and not dead, queens and lost, not queens and lost),
            "last-standing": (not makuta and not dead, not spirit and queens, not queens and lost),
            "leaders": (
                not queens and dead != self.key_units,
                queens and dead == self.key_units,
                not queens and dead == self.key_units,
            ),
            "one-turn": (not queens and not dead, False, False),
        }[self.rules["victory"]]
        if spirit_wins or makuta_wins:
            return Outcome.FIRST_SIDE_WINS if spirit_wins else Outcome.SECOND_SIDE_WINS
        return Outcome.DRAW if draw else Outcome.PLAYING
