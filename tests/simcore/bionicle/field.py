"""A hand-set position, played on the compiled rules. Cells are written `Sc1` or `Mc1`: Spirit's or Makuta's c1."""

from dataclasses import dataclass

from analysis.files.assignments import as_strings
from analysis.files.changes import read_rules
from simcore.contract.cards import Card
from simcore.contract.status import NOBODY, Outcome
from simcore.games.bionicle.cards.packing import numbered
from simcore.games.bionicle.cards.squads import Member, Squad
from simcore.games.bionicle.cards.table import MASK_CLASSES, WARRIOR_SIDES
from simcore.games.bionicle.game import Bionicle
from simcore.games.bionicle.kernel import KERNEL
from simcore.games.bionicle.records.board import MAKUTA, SPIRIT, cell_named, locate, name_of
from simcore.games.bionicle.records.clauses import Aim, Pick, Stat
from simcore.games.bionicle.records.state import Act, Ending, Mark
from simcore.games.bionicle.records.tables import Source
from simcore.games.bionicle.rules.warriors import exchange
from simcore.runtime.streams import POLICY_PURPOSE, open_stream
from tests.support import policy_of

GAME = Bionicle()
REVIVE = "fallen friend: revive 2"


def cell(name):
    return cell_named("SM".index(name[0]), name[1:])


def cell_name(number):
    return "SM"[locate(number)[0]] + name_of(number)


@dataclass
class Warrior:
    at: str | None
    life: int = 5
    strike: int = 2
    move: int = 1
    effect: str | None = None
    mask: str | None = None
    kind: str | None = None
    """Its class. Without one it is an ordinary warrior of the half that it stands on."""

    def member(self, name):
        kind = self.kind or {"S": "matoran", "M": "bohrok"}[self.at[0]]
        card = Card({**vars(self), "id": name, "name": name, "class": kind}, "test")
        worn = {"id": "mask", "name": "mask", "effect": self.mask, "class": MASK_CLASSES.get(kind, "krana")}
        mask = None if self.mask is None else Card(worn, "test")
        return Member(card, mask, self.at and cell(self.at), "test")


class Field:
    """Spirit is to move with 6 points. Unless given, a Toa and the queens lie face down on the two e3 cells."""

    def __init__(self, rules=None, luck=0, deck=(), **warriors):
        """`deck` has the name, the warrior and the copies of each card that can be summoned."""
        for kind, at in (("toa", "Se3"), ("queens", "Me3")):
            if all(warrior.kind != kind for warrior in warriors.values()):
                warriors[kind] = Warrior(at, kind=kind)
        members = [warrior.member(name) for name, warrior in warriors.items()]
        reserves = [(warrior.member(name).warrior, copies) for name, warrior, copies in deck]
        by_side = [[each for each in members if WARRIOR_SIDES[each.warrior["class"]] == side] for side in range(2)]
        squads = [
            Squad(
                None,
                side,
                tuple(card for each in by_side[side] for card in (each.warrior, each.mask) if card),
                tuple(by_side[side]),
                tuple((card, copies) for card, copies in reserves if WARRIOR_SIDES[card["class"]] == side),
            )
            for side in (SPIRIT, MAKUTA)
        ]
        self.numbers = {member.warrior.name: number for number, member in numbered(squads)}
        self.names = {number: name for name, number in self.numbers.items()}
        packed = GAME.pack(squads, read_rules(GAME, as_strings({"first": "spirit", **(rules or {})})))
        self.tables, self.state, self.log = packed.tables, packed.opening, KERNEL.log.new()
        self.public, self.status = self.state.public, self.state.public.status
        KERNEL.setup(self.state, self.tables, luck, self.log)
        self.public.points = 6

    def legal_actions(self):
        actions = KERNEL.actions.new()
        KERNEL.legal_actions(self.state, self.tables, actions)
        return actions

    def spelled(self, actions, index):
        """The action as (warrior, verb, target), and as its record."""
        action = KERNEL.action.new()
        KERNEL.read_action(actions, index, action)
        kind = Act(action.kind)
        if kind == Act.END_TURN:
            return (None, "end", None), action
        aimed = self.tables.clauses[action.special or self.public.roster.aiming[kind % 2].clause[action.warrior]].target
        is_revival = kind <= Act.POWER and (aimed.aim, aimed.pick) == (Aim.FALLEN_FRIEND, Pick.CHOSEN)
        target = self.names[action.target] if is_revival else cell_name(action.target)
        return (self.names.get(action.warrior, "summoned"), kind.name.lower(), target), action

    def legal(self):
        actions = self.legal_actions()
        return dict(self.spelled(actions, index) for index in range(actions.count))

    def targets(self, name, verb):
        return {target for who, what, target in self.legal() if (who, what) == (name, verb)}

    def do(self, name, verb, target=None, block_die=None):
        """`target` may name a living warrior. Without one, the action is on the warrior's own cell."""
        legal = self.legal()
        if name and (name, verb, target) not in legal:
            target = self.where(target or name) if (target or name) in self.numbers else target
        if block_die:
            self.state.hidden.dice.ahead = int((block_die - 0.5) / 6 * 2**32)
        KERNEL.apply(self.state, self.tables, legal[name, verb, target], self.log)

    def end_turn(self, times=1):
        for _ in range(times):
            self.do(None, "end")
            self.public.points = 6

    def doom(self, name):
        """Leaves the warrior with 1 life, closed, so that any wound is fatal."""
        self.wound(name, self.life(name) - 1)
        self.close(name)

    def wound(self, name, wounds):
        self.public.life_left[self.numbers[name]] -= wounds
        self.public.marks[Mark.WOUNDED] |= 1 << cell(self.where(name))

    def close(self, name):
        self.public.marks[Mark.CLOSED] |= 1 << cell(self.where(name))

    def put(self, name, at):
        exchange(self.public, cell(self.where(name)), cell(at))

    def where(self, name):
        number = self.numbers[name]
        spot = int(self.public.spot[number])
        if self.is_face_down(name):
            spot = int(self.state.private[number // 16].hiding_spot[number])
        return cell_name(spot.bit_length() - 1) if spot else None

    def life(self, name):
        return self.public.life_left[self.numbers[name]]

    def stat(self, name, stat):
        return self.public.stats[Stat[stat.upper()]][self.numbers[name]]

    def is_face_down(self, name):
        return bool(self.public.unrevealed >> self.numbers[name] & 1)

    def is_closed(self, name):
        return bool(self.public.marks[Mark.CLOSED] >> cell(self.where(name)) & 1)

    def has_mask(self, name):
        return bool(self.public.masked >> self.numbers[name] & 1)

    def dropped_masks(self):
        return {self.names[mask]: cell_name(at) for mask, at in enumerate(self.public.mask_dropped_at) if at >= 0}

    def summoned(self):
        """The cells of the living warriors that came from the deck."""
        cards, spots = self.public.roster.card[Source.ABILITY], self.public.spot.tolist()
        return {
            cell_name(spot.bit_length() - 1) for number, spot in enumerate(spots) if spot and cards[number] != number
        }

    def seen_by(self, side):
        known = self.state.private[side].known
        return {cell_name(at): self.names[number] for at, number in enumerate(known) if number != NOBODY}

    @property
    def result(self):
        outcome = Outcome(self.status.outcome)
        return None if outcome == Outcome.PLAYING else (outcome, Ending(self.status.end))

    def choice(self, policy_state=None):
        """What the default policy does here."""
        policy, side, actions = policy_of(GAME, side=self.status.to_move), self.status.to_move, self.legal_actions()
        if policy_state is None:
            policy_state = KERNEL.policy_state.new()
            policy_state.settings = policy.settings
            open_stream(policy_state.dice, 0, POLICY_PURPOSE, 0)
        return self.spelled(
            actions, policy.choose(self.public, self.state.private[side], actions, self.tables, policy_state)
        )[0]

    def play_turn(self, points):
        """Lets the default policy spend the points. Returns what it did."""
        turn, done, self.public.points = self.status.turn, [], points
        while self.status.turn == turn and not self.result:
            done.append(self.choice())
            self.do(*done[-1])
        return done


def duel(a=None, b=None, **others):
    """Two warriors with these effects face each other across the line."""
    return Field(a=Warrior("Sc1", effect=a), b=Warrior("Mc1", effect=b), **others)
