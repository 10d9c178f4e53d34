"""A hand-set position, played on the compiled rules.

Cards are given by id, with spaces between. Unless a test says otherwise, every Bakugan is a plain one of 500 B and
2 D, every core adds nothing, decks hold 30 blanks, and rolls always open and hit.
"""

from dataclasses import dataclass
from functools import cache

from analysis.files.assignments import as_strings
from analysis.files.cards.tables import shipped_cards
from analysis.files.changes import read_rules
from simcore.contract.cards import Card, CardTable
from simcore.contract.status import NOBODY, Outcome
from simcore.games.bakugan.cards.decks import Deck
from simcore.games.bakugan.cards.names import character_under
from simcore.games.bakugan.cards.packing import numbered
from simcore.games.bakugan.cards.table import COLUMNS
from simcore.games.bakugan.game import Bakugan
from simcore.games.bakugan.kernel import KERNEL
from simcore.games.bakugan.records.actions import Act
from simcore.games.bakugan.records.state import Ask, Ending, Stage
from simcore.games.bakugan.records.terms import Who
from simcore.games.bakugan.rules.combat import attack_of
from simcore.games.bakugan.rules.standing import strength
from simcore.games.bakugan.rules.turn import open_streams
from simcore.runtime.streams import POLICY_PURPOSE, open_stream
from tests.support import policy_of

GAME = Bakugan()
FT, FF, SD, MS, HE = 0, 2, 3, 4, 5
"""Places of the first side's plain cores. Place 1 is a second Fist, and the second side's places are these plus 6."""
SURE_ROLLS = {"open_chance": 1, "aim_chance": 1, "double_core_chance": 0}
_PLAIN_CORES = ("Fist", "Fist", "Flaming Fist", "Shield", "Magic Shield", "Helix")


def invent(card_id, kind, **values):
    return Card(
        dict.fromkeys(column.name for column in COLUMNS) | {"id": card_id, "name": card_id, "type": kind} | values, ""
    )


@cache
def all_cards():
    factions = ("Aquos", "Aurelus", "Darkus", "Haos", "Pyrus", "Ventus")
    plain = [
        invent(f"{name.lower()}{n}", "Character", faction=name, b_power=500, damage=2)
        for name in factions
        for n in ("", 2, 3)
    ]
    cores = [invent(kind.replace(" ", ""), "Core", cores=kind) for kind in set(_PLAIN_CORES)]
    return CardTable([*shipped_cards(GAME), *plain, *cores, invent("blank", "Action", faction="Pyrus", cost=99)])


@cache
def policy_named(name):
    """Kept, since making one reads the whole card table."""
    return policy_of(GAME, name)


def cards_named(ids):
    return [all_cards().with_id(card_id) for card_id in ids.split()]


@dataclass
class Side:
    hand: str = ""
    top: str = ""
    """Of the deck, the top card first."""
    blanks: int = 30
    in_play: str = ""
    discards: str = ""
    energy: int = 10
    team: str = ""
    """Its first is active. An Evo in play brings its Character, and plain Pyrus ones fill it up."""
    open: str = "0"
    """The places in the team that are open."""
    holds: tuple = ()
    """The places of the active Bakugan's cores."""
    cores: str = ""

    def deck(self):
        main = cards_named(
            f"{self.hand} {self.top} {'blank ' * self.blanks} {self.in_play} {self.discards} {'blank ' * self.energy}"
        )
        under = {card.id: character_under(card, all_cards()) for card in main if card["type"] == "Evo"}
        evolved = [under[card.id] for card in cards_named(self.in_play) if card.id in under]
        team = list(
            {
                card.id: card for card in [*cards_named(self.team), *evolved, *cards_named("pyrus pyrus2 pyrus3")]
            }.values()
        )[:3]
        cores = cards_named(self.cores or " ".join(kind.replace(" ", "") for kind in _PLAIN_CORES))
        evolves = {evo: team.index(character) for evo, character in under.items() if character in team}
        ranks = {card.id: rank for rank, card in enumerate(all_cards())}
        return Deck(None, None, (), tuple(team), tuple(cores), tuple(main), ranks, evolves)


class Table:
    """Side 0 is the starting player. With the log on, every priority is asked."""

    def __init__(self, first=None, second=None, stage=Stage.POWER_WINDOW, luck=0, **rules):
        sides = (first or Side(), second or Side())
        decks = [side.deck() for side in sides]
        packed = GAME.pack(decks, read_rules(GAME, as_strings(SURE_ROLLS | rules)))
        self.tables, self.state, self.log = packed.tables, packed.opening, KERNEL.log.new()
        self.public, self.status, self.players = self.state.public, self.state.public.status, self.state.public.players
        self.ids = {number: card.id for number, card in numbered(decks)}
        self.narrator, self.events = GAME.narrator(decks, ("first", "second")), []
        for owner, side in enumerate(sides):
            self._lay_out(owner, side)
        self.public.stage, self.status.turn, self.state.hidden.luck, self.log.on = stage, 1, luck, True
        open_streams(self.state)
        self._apply(KERNEL.action.new())

    def _lay_out(self, owner, side):
        player, private, slots = self.players[owner], self.state.private[owner], iter(range(60))

        def take(number):
            return [next(slots) for _ in range(number)]

        hand, deck = take(len(side.hand.split())), take(len(side.top.split()) + side.blanks)
        private.hand, player.hand_count, player.deck_count = sum(1 << slot for slot in hand), len(hand), len(deck)
        self.state.hidden.decks[owner][: len(deck)] = [owner * 64 + slot for slot in reversed(deck)]
        for slot in take(len(side.in_play.split())):
            card, bakugan = owner * 64 + slot, self.tables.cards[owner * 64 + slot].bakugan
            player.live |= 1 << slot
            if bakugan == NOBODY:
                player.heroes |= 1 << slot
            else:
                player.evos |= 1 << slot
                player.live &= ~(1 << int(self.public.top[bakugan]) % 64)
                self.public.under[card], self.public.top[bakugan] = self.public.top[bakugan], card
        player.discard_count = len(side.discards.split())
        player.discards = sum(1 << slot for slot in take(player.discard_count))
        private.energy, player.energy, player.charged = (
            sum(1 << slot for slot in take(side.energy)),
            side.energy,
            side.energy,
        )
        self.public.open |= sum(1 << owner * 4 + int(place) for place in side.open)
        for place in side.holds:
            self.give(owner * 4, place)

    def give(self, bakugan, place):
        self.public.held[bakugan] |= 1 << place
        self.public.field &= ~(1 << place)
        self.public.known_cores[place] = place

    def _apply(self, action):
        self.log.count = 0
        KERNEL.apply(self.state, self.tables, action, self.log)
        self.events += map(self.narrator.tell, self.log.events[: self.log.count])

    @property
    def asked(self):
        return Ask(self.public.ask), int(self.status.to_move)

    @property
    def result(self):
        return (
            None if self.status.outcome == Outcome.PLAYING else (Outcome(self.status.outcome), Ending(self.status.end))
        )

    def actions(self):
        actions = KERNEL.actions.new()
        KERNEL.legal_actions(self.state, self.tables, actions)
        return actions

    def options(self):
        """The legal actions: "pass", "reroll", "yes", a card's id, "energize ID", or a number."""
        question, actions = Ask(self.public.ask), self.actions()
        picks_a_card = question in (Ask.PRIORITY, Ask.ENERGIZE, Ask.FLIP, Ask.HAND_LIMIT, Ask.SACRIFICE, Ask.CARD)
        if question == Ask.SELECTION:
            picks_a_card = self.tables.steps[self.public.frames[self.public.frame_count - 1].step].who == Who.CARD

        def spelled(kind, value):
            if kind == Act.CHOOSE:
                return self.ids[value] if picks_a_card else "yes" if question in (Ask.MAY, Ask.PAYMENT) else int(value)
            return f"energize {self.ids[value]}" if kind == Act.ENERGIZE else Act(kind).name.lower()

        return [spelled(actions.kinds[index], actions.values[index]) for index in range(actions.count)]

    def choose(self, *choices):
        for choice in choices:
            action = KERNEL.action.new()
            KERNEL.read_action(self.actions(), self.options().index(choice), action)
            self._apply(action)
        return self

    def resolve(self, *choices):
        """Passes until the batch is empty, giving these answers to what else is asked."""
        waiting = list(choices)
        while not self.result and (self.public.batch_count or self.public.frame_count or self.public.roll.stage):
            if self.public.ask != Ask.PRIORITY and not waiting:
                break
            self.choose("pass" if self.public.ask == Ask.PRIORITY else waiting.pop(0))
        assert not waiting
        return self

    def play(self, card_id, *choices, side=0):
        if self.asked == (Ask.PRIORITY, 1 - side):
            self.choose("pass")
        return self.choose(card_id).resolve(*choices)

    def until(self, goal):
        """Takes action 0, which passes where it can, until a stage is reached or a kind of decision is asked."""
        while not self.result and goal != (self.public.stage if isinstance(goal, Stage) else self.public.ask):
            self.choose(self.options()[0])
        return self

    def numbers(self, bakugan=0):
        """B-Power and Damage Rating. The second side's Bakugan are 4 to 6."""
        return strength(self.public, self.tables, bakugan)[:2]

    def attack(self, side=0):
        """Damage and FrostStrike."""
        return attack_of(self.public, self.tables, side)[:2]

    def zone(self, name, side=0):
        cards = int(self.state.private[side].hand if name == "hand" else self.players[side][name])
        return sorted(self.ids[side * 64 + slot] for slot in range(60) if cards >> slot & 1)

    def deck(self, side=0):
        return [self.ids[card] for card in self.state.hidden.decks[side][: self.players[side].deck_count][::-1]]

    def is_open(self, bakugan):
        return bool(self.public.open >> bakugan & 1)

    def held(self, bakugan=0):
        return [place for place in range(12) if self.public.held[bakugan] >> place & 1]

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    def default_choice(self, **settings):
        policy, side, policy_state = policy_named("default"), self.status.to_move, KERNEL.policy_state.new()
        policy_state.settings = policy.settings
        for name, value in settings.items():
            policy_state.settings[name] = value
        open_stream(policy_state.dice, 0, POLICY_PURPOSE, 0)
        return self.options()[
            policy.choose(self.public, self.state.private[side], self.actions(), self.tables, policy_state)
        ]


def rolled(first=None, second=None, aims=(FT, FT + 6), **rules):
    """Both active Bakugan start closed, and have just rolled."""
    sides = [side or Side() for side in (first, second)]
    for side in sides:
        side.open = side.open.replace("0", "")
    return Table(*sides, stage=Stage.ROLL, **rules).choose(*aims)


def attacked(defender, attacker=None, **rules):
    """The second side is Victor, with 2 damage and whatever `attacker` adds, and the first has not opened."""
    defender.open = defender.open.replace("0", "")
    return Table(defender, attacker, stage=Stage.BRAWL, **rules)
