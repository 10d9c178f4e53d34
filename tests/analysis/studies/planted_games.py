"""Small games whose every figure can be worked out on paper."""

import analysis

REST, HEAVE = 0, 1


class Tug(analysis.Game):
    """The first side wins half the games, and 2 points more for each point of strength that it has over the second.

    A heave adds 5 strength. `slope` adds points outright. Each point of fog draws 1% of the first side's wins.
    """

    rules = {"slope": 0, "wet": False}
    public = {"lead": 0, "heaved": [False, False]}
    cards = {name: {"strength": 5, "fog": 0} for name in ("Spare", "Ann", "Bob", "Cat", "Dan", "Eve", "Fay")} | {
        "Ox": {"strength": 8, "fog": 0}
    }
    lists = {"home": ["Ann", "Bob", "Cat"], "away": ["Dan", "Eve", "Fay"], "farm": ["Ann", "Ox", "Ox"]}
    mechanics = {"heaving": [HEAVE]}

    def setup(self):
        self.begin_turn(0)

    def legal_actions(self):
        self.offer(REST)
        self.offer(HEAVE)

    def apply(self, action):
        self.public.heaved[self.side] = action == HEAVE
        if self.side == 0:
            self.begin_turn(1)
            return
        fog = 0
        for side in range(2):
            self.public.lead += (1 - 2 * side) * 5 * self.public.heaved[side]
            for place in range(len(self.cards[side])):
                self.public.lead += (1 - 2 * side) * self.cards[side][place].strength
                fog += self.cards[side][place].fog
        if self.roll(100) > 50 + 2 * self.public.lead + self.rules.slope:
            self.win(1)
        elif self.roll(100) <= fog:
            self.tie()
        else:
            self.win(0)

    def margin(self):
        return self.public.lead / (abs(self.public.lead) + 50)

    @analysis.policy
    def default(view, actions):
        return actions[len(actions) - 1]


class Coins(analysis.Game):
    """The best of three tosses, all of which are made."""

    public = {"lead": 0}

    def setup(self):
        self.begin_turn(0)

    def legal_actions(self):
        self.offer(0)

    def apply(self, action):
        self.public.lead += 1 if self.chance(0.5) else -1
        if self.turn == 3:
            self.win(0 if self.public.lead > 0 else 1)
        else:
            self.begin_turn(1 - self.side)

    def margin(self):
        return self.public.lead / 3


class Hands(analysis.Game):
    """Each shows a card. Rock always beats scissors, and the other two wins come three times in four.

    A better card is the same sign with more `edge`. The first side also wins one game in ten outright.
    """

    cards = {
        name: {"sign": sign, "edge": edge}
        for name, sign, edge in [("Rock", 0, 0), ("Paper", 1, 0), ("Scissors", 2, 0), ("Pebble", 0, -20)]
    }
    lists = {"rock": ["Rock"], "paper": ["Paper"], "scissors": ["Scissors"], "pebble": ["Pebble"]}

    def setup(self):
        first, second = (
            self.cards[0][self.roll(len(self.cards[0])) - 1],
            self.cards[1][self.roll(len(self.cards[1])) - 1],
        )
        odds = ((0.5, 0.25, 1.0), (0.75, 0.5, 0.25), (0.0, 0.75, 0.5))[first.sign][second.sign]
        odds = min(1.0, max(0.0, odds + (first.edge - second.edge) / 100))
        self.win(0 if self.chance(0.1) or self.chance(odds) else 1)

    def legal_actions(self):
        self.offer(0)

    def apply(self, action):
        pass


class Band(analysis.Game):
    """The first side wins half the games, and a point more for each point of might that it has over the second.

    `home` is more might, for the first side alone. A list with both parts of the duet gains `duet` points.
    """

    rules = {"slope": 0, "duet": 0}
    cards = {
        name: {"might": might, "home": 0, "part": part}
        for name, might, part in [
            *((f"Extra{number}", 2, 0) for number in range(6)),
            ("Drum", 2, 1),
            ("Fife", 2, 2),
            ("Horn", 4, 0),
            ("Star", 9, 0),
            ("Dud", -3, 0),
            ("Flop", 0, 0),
        ]
    }
    lists = {"extras": ["Extra0", "Extra1", "Extra2"], "duds": ["Dud", "Flop", "Extra3"]}

    def setup(self):
        points = 50 + self.rules.slope
        for side in range(2):
            parts = 0
            for place in range(len(self.cards[side])):
                card = self.cards[side][place]
                points += (1 - 2 * side) * card.might + (1 - side) * card.home
                parts |= card.part
            points += (1 - 2 * side) * self.rules.duet * (parts == 3)
        self.win(0 if self.roll(100) <= points else 1)

    def legal_actions(self):
        self.offer(0)

    def apply(self, action):
        pass


def holds(row, value, key=""):
    """Whether the row's interval, or that of `key`, holds the value."""
    prefix = f"{key}_" if key else ""
    return row[f"{prefix}low"] <= value <= row[f"{prefix}high"]
