"""What each step does, as docs/bionicle-effects.md says it."""

from simcore.games.bionicle.cards.table import MASK_CLASSES, is_called
from simcore.games.bionicle.records.clauses import AFFLICTIONS, Aim, Pick, Stat, Timing, Verb
from tests.simcore.bionicle.referee.position import (
    Fighter,
    Item,
    Position,
    Scope,
    adjacent,
    depth,
    distance,
    offset,
    sign,
)

ON_CELLS = (Verb.JUMP, Verb.LOOK, Verb.REVEAL, Verb.SUMMON, Verb.CARRY)


def nearest(cells, centre, side):
    return sorted(cells, key=lambda cell: (distance(centre, cell), depth(cell, side), cell % 5))


class Steps(Position):
    def candidates(self, clause, scope):
        found = self.reachable(clause.target, scope)
        if [step.verb for step in clause.steps if not step.subject] == [Verb.LOOK]:
            return [cell for cell in found if not self.on(cell).seen]
        if clause.target.aim in (Aim.EMPTY_CELL, Aim.HIDDEN_ENEMY):
            return found
        return [each for each in found if not each.alive or any(map(each.is_, clause.changes))]

    def pick(self, selector, scope, found):
        if selector.pick in (Pick.ALL, Pick.CHOSEN) or not found:
            return found
        centre, _ = self.centre(selector, scope)
        if selector.pick == Pick.RANDOM:
            taken = [found.pop(self.below(len(found))) for _ in range(min(selector.most, len(found)))]
        elif selector.aim in (Aim.EMPTY_CELL, Aim.HIDDEN_ENEMY):
            taken = nearest(found, centre, scope.user.side)
        elif selector.aim == Aim.FALLEN_FRIEND:
            taken = found
        else:
            order = {
                Pick.NEAREST: lambda each: (distance(centre, each.cell), each.life),
                Pick.WEAKEST: lambda each: (each.life, distance(centre, each.cell)),
                Pick.STRONGEST: lambda each: (-max(0, each.stat(Stat.STRIKE)), distance(centre, each.cell)),
            }
            taken = sorted(found, key=order[selector.pick])
        return sorted(taken[: selector.most], key=lambda each: getattr(each, "number", each))

    def resolve(self, clause, scope):
        pips = self.roll(6) if any(each.pips for each in clause.conditions()) else 0

        def is_rolled(condition):
            return not (condition and condition.pips) or pips in condition.pips

        tried, worked = [], []
        for step in clause.steps if is_rolled(clause.condition) else ():
            subjects = list(scope.cells if step.verb in ON_CELLS else scope.targets) * is_rolled(step.condition)
            if step.subject and is_rolled(step.condition):
                subjects = self.pick(step.subject, scope, self.reachable(step.subject, scope))
            subjects = [each for each in subjects if self.holds(step.condition, scope, each)]
            if asks := step.condition and step.condition.is_about_step:
                wanted = not step.condition.negated
                subjects = [each for each in subjects if (each in worked if each in tried else bool(worked)) == wanted]
            if step.verb in ON_CELLS:
                subjects, outcome = [], [cell for cell in subjects if self._on_cell(step, scope, cell)]
            else:
                outcome = self._on_warriors(clause, step, scope, subjects)
            if not asks:
                tried, worked = subjects, outcome
            self.take_stock()
        return is_rolled(clause.condition)

    def can_be_carried(self, user, fighter):
        resists = fighter and fighter.side != user.side and (fighter.has(Stat.STEADFAST) or fighter.has(Stat.IMMUNE))
        return bool(fighter and fighter.alive and not resists)

    def _on_cell(self, step, scope, cell):
        user = scope.user
        if step.verb in (Verb.JUMP, Verb.CARRY):
            mover = user if step.verb == Verb.JUMP else scope.victim
            if works := cell in self.empty() and self.can_be_carried(user, mover):
                mover.cell = cell
            return works
        if step.verb == Verb.SUMMON:
            if new := cell in self.empty() and self._summon(step, user.side, cell):
                scope.targets = sorted([*scope.targets, *[new] * (not step.subject)], key=lambda each: each.number)
            return bool(new)
        found = [each for each in self.hidden(1 - user.side) if each.cell == cell]
        for each in found:
            each.seen = True
            if step.verb == Verb.REVEAL:
                self.turn_up(each)
        return bool(found)

    def to_summon(self, step, side):
        cards = [card for card, left in self.decks[side] if left and any(is_called(card, n) for n in step.summoned)]
        unused = [number for number in range(16 * side, 16 * side + 16) if number not in self.fighters]
        kept = (*self.just_fallen, *self.key_units, self.queens)
        fallen = [each.number for each in reversed(self.everyone(side)) if not each.alive and each not in kept]
        return (cards[0], [*unused, *fallen][0]) if cards and (unused or fallen) else None

    def _summon(self, step, side, cell):
        if not (found := self.to_summon(step, side)):
            return None
        card, number = found
        self.decks[side] = [(each, left - (each is card)) for each, left in self.decks[side]]
        new = self.fighters[number] = Fighter(number, Item(card), None, cell, self.revivals, closed=True)
        new.life = new.full_life
        self.turn_up(new)
        return new

    def _on_warriors(self, clause, step, scope, subjects):
        user, verb = scope.user, step.verb
        subjects = [each for each in subjects if each.side == user.side or not each.has(Stat.IMMUNE)]
        if verb not in (Verb.GAIN, Verb.LOSE):
            subjects = [each for each in subjects if each.alive != (verb == Verb.REVIVE)]
        pips = sum(self.roll(step.faces) for _ in range(abs(step.dice))) if subjects else 0
        amounts = {each: self.amount(step, scope, each, pips) for each in subjects}
        if verb in (Verb.GAIN, Verb.LOSE):
            for side, amount in sorted({each.side: amount for each, amount in amounts.items()}.items()):
                self.change_points(side, amount if verb == Verb.GAIN else -amount, step.next_turn)
            return list({each.side: each for each in reversed(subjects)}.values())
        lead = {
            Verb.PUSH: lambda each: -distance(user.cell, each.cell),
            Verb.PULL: lambda each: distance(user.cell, each.cell),
            Verb.ADVANCE: lambda each: -depth(each.cell, each.side),
            Verb.RETREAT: lambda each: depth(each.cell, each.side),
        }
        worked = []
        for each in sorted(subjects, key=lead.get(verb, lambda _: 0)):
            before = each.alive, each.cell, each.life, each.mask, each.stat(Stat.TOKENS)
            works = None
            if verb == Verb.REVIVE:
                self._revive(step.subject or clause.target, step, scope, each, amounts[each])
            elif verb in lead:
                self._shove(verb, user, each, amounts[each])
            elif each.alive:
                works = self._on_one(step, user, each, amounts[each])
            if works is None:
                works = before != (each.alive, each.cell, each.life, each.mask, each.stat(Stat.TOKENS))
            worked += [each] * works
        return worked

    def _revive(self, selector, step, scope, fallen, life):
        centre, cells = fallen.cell, adjacent(fallen.cell, "around", 0) | {fallen.cell}
        if selector.aim == Aim.FALLEN_FRIEND:
            chosen = set() if step.subject else set(scope.cells)
            centre, cells = scope.user.cell, chosen or self.region(selector, scope)
        if cells & self.empty() and scope.user.revivals and life:
            scope.user.revivals -= 1
            fallen.cell = nearest(cells & self.empty(), centre, fallen.side)[0]
            fallen.alive, fallen.closed, fallen.life = True, True, min(life, fallen.full_life)
            self.announce(Timing.REVIVAL, None, fallen)

    def _shove(self, verb, user, fighter, cells):
        for _ in range(0 if fighter.side != user.side and fighter.has(Stat.STEADFAST) else min(cells, 5)):
            away, forward = tuple(map(sign, offset(user.cell, fighter.cell))), -1 if fighter.side else 1
            rows, columns = {
                Verb.PUSH: away,
                Verb.PULL: (-away[0], -away[1]),
                Verb.ADVANCE: (forward, 0),
                Verb.RETREAT: (-forward, 0),
            }[verb]
            ends = [cell for cell in self.empty() if offset(fighter.cell, cell) == (rows, columns)]
            fighter.cell = ends[0] if ends else fighter.cell

    def _change(self, fighter, step, stat, amount):
        if stat in (Stat.SHIELD, Stat.DODGE):
            amount = max(0, amount - fighter.stat(stat))
        fighter.changes.append((stat, amount, None if step.lasting else self.turn + 2 * step.rounds, step.until))

    def heal(self, fighter, wounds):
        if wounds and fighter.life < fighter.full_life:
            fighter.life = min(fighter.full_life, fighter.life + wounds)
            fighter.end_changes_until(Timing.HEAL)
            self.announce(Timing.HEAL, None, fighter)

    def _on_one(self, step, user, each, amount):
        """Returns whether it worked, or None if that shows in the warrior's place, life, mask or tokens."""
        verb = step.verb
        if verb == Verb.WOUND:
            armour = None if step.piercing else Stat.EFFECT_ARMOUR
            return not (step.blockable and self.blocks(each, user)) and self.wound(each, amount, user, armour)
        if verb == Verb.ATTACK:
            return user.alive and each is not user and self.strike(user, each)
        if verb == Verb.CONTROL:
            near = [other for other in self.standing(each.side) if distance(other.cell, each.cell) == 1]
            return bool(near) and self.strike(each, min(near, key=lambda other: other.life))
        self._change_one(step, user, each, amount)
        always = (Verb.CLOSE, Verb.LOCK, Verb.OPEN, Verb.CURE, Verb.MOVE_AGAIN, Verb.OPEN_MASK, Verb.CHOOSE)
        is_a_change = verb == Verb.BOOST and step.stat != Stat.TOKENS
        return True if verb in always or is_a_change or (verb == Verb.SWAP and each is user) else None

    def _change_one(self, step, user, each, amount):
        verb, is_a_foe = step.verb, each.side != user.side
        if verb == Verb.HEAL:
            self.heal(each, amount)
        elif verb == Verb.BOOST and step.stat == Stat.TOKENS:
            tokens = each.stat(Stat.TOKENS)
            each.add(Stat.TOKENS, max(-tokens, min(amount, max(0, step.largest - tokens))))
        elif verb == Verb.BOOST:
            self._change(each, step, step.stat, amount)
        elif verb == Verb.SWAP and user.alive and not (is_a_foe and each.has(Stat.STEADFAST)):
            user.cell, each.cell = each.cell, user.cell
        elif verb in (Verb.CLOSE, Verb.LOCK):
            each.closed, each.locked = True, each.locked or verb == Verb.LOCK
            if step.lasting or step.rounds > 1:
                self._change(each, step, Stat.FROZEN, 1)
        elif verb in (Verb.OPEN, Verb.CURE):
            ended = [Stat.FROZEN] if verb == Verb.OPEN else AFFLICTIONS
            each.changes = [change for change in each.changes if change[0] not in ended]
            each.closed, each.locked = (False, False) if verb == Verb.OPEN else (each.closed, each.locked)
        elif verb == Verb.KILL and not (is_a_foe and self.against(Stat.INVULNERABLE, each, user) > 0):
            each.life, self.last_wound = 0, self.turn
            self.bury(each, user)
        elif verb == Verb.MOVE_AGAIN:
            each.moved = False
        elif verb == Verb.OPEN_MASK:
            each.mask_closed = False
        elif verb == Verb.RECOVER_MASK:
            self.pick_up_mask(each, 5)
        elif verb in (Verb.STEAL_MASK, Verb.DROP_MASK, Verb.DESTROY_MASK) and (mask := each.mask):
            self.set_mask(each, None)
            each.mask_closed = False
            if verb == Verb.STEAL_MASK and user.alive and not user.mask and user is not self.queens:
                self.set_mask(user, mask)
            elif verb != Verb.DESTROY_MASK:
                mask.cell = (user if verb == Verb.STEAL_MASK else each).cell

    def set_mask(self, fighter, mask):
        wounds, fighter.mask = fighter.full_life - fighter.life, mask
        fighter.life = max(1, fighter.full_life - wounds)

    def pick_up_mask(self, fighter, reach):
        kind = None if fighter.mask else MASK_CLASSES.get(fighter.own.card["class"])
        lying = [mask for mask in self.masks if mask.cell is not None and mask.card["class"] == kind]
        if near := [mask for mask in lying if distance(mask.cell, fighter.cell) <= reach]:
            mask = min(near, key=lambda each: distance(each.cell, fighter.cell))
            mask.cell = None
            self.set_mask(fighter, mask)

    def strike(self, attacker, defender):
        wounds = max(0, self.against(Stat.STRIKE, attacker, defender))
        self.announce(Timing.STRIKE, attacker, defender)
        if hits := not self.blocks(defender, attacker):
            self.announce(Timing.HIT, attacker, defender)
            self.wound(defender, wounds, attacker, Stat.STRIKE_ARMOUR)
        attacker.end_changes_until(Timing.STRIKE)
        return hits

    def blocks(self, fighter, attacker):
        is_helpless = fighter.closed and not fighter.has(Stat.VIGILANT)
        for _ in range(
            0 if is_helpless or self.against(Stat.UNBLOCKABLE, attacker, fighter) > 0 else 1 + fighter.has(Stat.LUCKY)
        ):
            if self.roll(6) + self.against(Stat.BLOCK, fighter, attacker) >= self.rules["block_from"]:
                self.announce(Timing.BLOCK, attacker, fighter)
                return True
        return False

    def wound(self, fighter, wounds, attacker, armour):
        if attacker.side != fighter.side:
            guards = [each for each in self.standing(fighter.side) if each.has(Stat.BODYGUARD)]
            if fighter not in guards:
                fighter = next((each for each in guards if distance(each.cell, fighter.cell) == 1), fighter)
            if armour and self.against(Stat.PIERCING, attacker, fighter) <= 0:
                wounds -= max(0, self.against(Stat.ARMOUR, fighter, attacker) + fighter.stat(armour))
            if wounds <= 0 or self.against(Stat.INVULNERABLE, fighter, attacker) > 0:
                return False
            if fighter.has(Stat.DODGE):
                fighter.add(Stat.DODGE, -1)
                return False
            stopped = min(wounds, fighter.stat(Stat.SHIELD))
            fighter.add(Stat.SHIELD, -stopped)
            wounds -= stopped
        self.lose_life(fighter, wounds, attacker)
        return wounds > 0

    def lose_life(self, fighter, wounds, attacker):
        if wounds:
            fighter.life, self.last_wound = max(0, fighter.life - wounds), self.turn
            fighter.end_changes_until(Timing.WOUND)
            self.announce(Timing.WOUND, attacker, fighter)
            if not fighter.life:
                self.bury(fighter, attacker)

    def bury(self, fighter, killer):
        self.announce(Timing.DEATH, killer, fighter)
        if fighter.mask:
            fighter.mask.cell = fighter.cell
        fighter.alive = fighter.closed = fighter.locked = fighter.mask_closed = False
        fighter.mask, fighter.changes = None, [change for change in fighter.changes if change[0] == Stat.TOKENS]
        fighter.gifts.clear()
        self.just_fallen.append(fighter)

    def is_ready(self, user, item, place):
        clause = item.effect.clauses[place]
        can_pay = user.stat(Stat.TOKENS) >= clause.tokens
        return can_pay and not 0 < clause.uses <= item.made[place] and self.turn >= item.ready_at[place]

    def spend(self, user, item, place):
        user.add(Stat.TOKENS, -item.effect.clauses[place].tokens)
        item.made[place] += 1
        item.ready_at[place] = self.turn + item.effect.clauses[place].pause

    def announce(self, timing, attacker, victim):
        for user in (*self.standing(self.side), *self.standing(1 - self.side)):
            for source, item in user.items:
                for place, clause in enumerate(item.effect.clauses):
                    if clause.timing == timing and self.is_ready(user, item, place) and not user.is_silent(source):
                        scope = Scope(user, attacker, victim)
                        is_set_off = user.side == self.side
                        if timing not in (Timing.TURN_START, Timing.TURN_END):
                            is_set_off = any(
                                each in self.members(clause.watched, scope) for each in scope.named(clause.role)
                            )
                        self.waiting += [(item, place, scope)] * is_set_off

    def aim(self, clause, scope, found):
        is_about_cells = clause.target.aim in (Aim.EMPTY_CELL, Aim.HIDDEN_ENEMY)
        scope.targets, scope.cells = ([], found) if is_about_cells else (found, [])
