"""K3.5 and K8.3 once more, on plain coordinates and sets, for the kernel to be compared with."""

from simcore.contract.status import Outcome
from simcore.games.bionicle.records.state import Act, Mark
from simcore.games.bionicle.records.tables import Aim, Source, Stat, Verb

CELLS = range(30)


def members(bits):
    return {index for index in range(32) if int(bits) >> index & 1}


def offset(start, end):
    return end // 5 - start // 5, end % 5 - start % 5


def distance(start, end):
    return max(map(abs, offset(start, end)))


def adjacent(start, pattern, side):
    def fits(rows, columns):
        if pattern in ("front", "forward"):
            return (rows, columns) == (-1 if side else 1, 0)
        return abs(rows) + abs(columns) == 1 or (pattern == "around" and abs(rows) == abs(columns) == 1)

    return {cell for cell in CELLS if fits(*offset(start, cell))}


class Referee:
    def __init__(self, state, tables, rules):
        self.state, self.public, self.tables, self.rules = state, state.public, tables, rules
        self.side = int(self.public.status.to_move)
        self.alive = members(self.public.alive)
        self.standing = {cell: int(self.public.occupant[cell]) for cell in CELLS if self.public.occupant[cell] >= 0}
        self.hidden = {
            cell: int(state.private[side].known[cell])
            for side in (0, 1)
            for cell in members(self.public.face_down[side])
        }
        self.empty = set(CELLS) - set(self.standing) - set(self.hidden)
        self.marks = {mark: members(self.public.marks[mark]) for mark in Mark}

    def legal(self):
        actors = self.standing | (self.hidden if self.rules["back_row"] == "acts" else {})
        return {
            (kind, number, target)
            for cell, number in actors.items()
            if number // 16 == self.side
            for kind, targets in self._deeds(number, cell)
            for target in targets
        }

    def _deeds(self, number, cell):
        is_open = cell not in self.marks[Mark.CLOSED]
        if number not in members(self.public.moved) and (is_open or self.rules["closed_moves"] == "true"):
            reached = {cell}
            for _ in range(min(30, self.public.stats[Stat.MOVE][number])):
                reached |= {to for at in reached for to in adjacent(at, self.rules["movement"], self.side)} & self.empty
            yield Act.MOVE, reached - {cell}
        if is_open:
            yield Act.STRIKE, adjacent(cell, self.rules["reach"], self.side) & self._face_up(1 - self.side)
            yield Act.ABILITY, self._targets(self.tables.effects[Source.ABILITY, number], number, cell)
        if number in members(self.public.masked) and cell not in self.marks[Mark.MASK_CLOSED]:
            yield Act.POWER, self._targets(self.tables.effects[Source.POWER, number], number, cell)

    def _face_up(self, side):
        return {cell for cell, number in self.standing.items() if number // 16 == side}

    def _targets(self, effect, number, cell):
        if effect.aim == Aim.FALLEN_FRIEND:
            can = self.public.revivals_left[number] > 0 and adjacent(cell, "around", 0) & self.empty
            return members(self.tables.squads[self.side]) - self.alive if can else set()
        pool = {
            Aim.NOTHING: set(),
            Aim.SELF: {cell},
            Aim.FRIEND: self._face_up(self.side) - {cell},
            Aim.ENEMY: self._face_up(1 - self.side),
            Aim.OTHER: set(self.standing) - {cell},
            Aim.EMPTY_CELL: self.empty,
            Aim.HIDDEN_ENEMY: {at for at, n in self.hidden.items() if n // 16 != self.side}
            - members(self.public.looked_at),
        }[effect.aim]
        verbs = [step.verb for step in effect.steps[: effect.step_count] if not step.on_self]
        cells = {at for at in pool if distance(cell, at) <= effect.distance}
        cells = {at for at in cells if not verbs or any(self._would_change(verb, at) for verb in verbs)}
        return {cell} if effect.area and cells else cells

    def _would_change(self, verb, cell):
        return {
            Verb.HEAL: cell in self.marks[Mark.WOUNDED],
            Verb.CLOSE: cell not in self.marks[Mark.CLOSED],
            Verb.OPEN: cell in self.marks[Mark.CLOSED],
            Verb.LOCK: cell not in self.marks[Mark.LOCKED],
        }.get(verb, True)

    def outcome_after_an_action(self):
        spirit, makuta = (members(self.tables.squads[side]) for side in (0, 1))
        keys, queens = members(self.tables.key_units), int(self.tables.queens) in self.alive
        dead = keys - self.alive
        revivals = {number: self._revivals(number) for number in spirit}
        lost = dead and (not any(revivals[n] for n in spirit & self.alive) or len(dead) > sum(revivals.values()))
        spirit_wins, makuta_wins, draw = {
            "sudden-death": (not queens and not dead, queens and lost, not queens and lost),
            "last-standing": (
                not makuta & self.alive and not dead,
                not spirit & self.alive and queens,
                not queens and lost,
            ),
            "leaders": (not queens and dead != keys, queens and dead == keys, not queens and dead == keys),
            "one-turn": (not queens and not dead, False, False),
        }[self.rules["victory"]]
        if spirit_wins or makuta_wins:
            return Outcome.FIRST_SIDE_WINS if spirit_wins else Outcome.SECOND_SIDE_WINS
        return Outcome.DRAW if draw else Outcome.PLAYING

    def _revivals(self, number):
        sources = [Source.ABILITY, *[Source.POWER] * (number in members(self.public.masked))]
        revives = any(self.tables.effects[source, number].aim == Aim.FALLEN_FRIEND for source in sources)
        return int(self.public.revivals_left[number]) * revives
