"""A game that asserts what piles, cards, actions and Python's own functions do. Python's lists give the answers."""

import analysis

STARTERS = ["Imp", "Imp", "Ogre"]
BONUS = {"beast": 2, "spell": 0.5}


def dearer(card):
    return card.cost


class Language(analysis.Game):
    cards = {
        "Imp": {"cost": 1, "type": "beast", "luck": 0.5, "flying": True, "grows_into": "Ogre", "text": "Small."},
        "Ogre": {"cost": 4, "type": "beast", "luck": 0, "flying": False},
        "Bolt": {"cost": 2, "type": "spell", "luck": 0.25},
        "Fog": {"cost": 2, "type": "trap", "luck": 1},
    }
    lists = {"one": ["Imp", "Ogre", "Bolt", "Fog", "Imp"], "two": ["Fog", "Fog"]}
    rules = {"fault": 0}
    public = {"row": [], "discard": [[], []], "size": 0, "life": [5, 6], "stalls": [["Bolt"], [], ["Fog", "Imp"]]}
    public |= {"lanes": [[[], ["Imp"], []], [["Fog"], [], ["Ogre", "Imp"]]]}
    private = {"hand": []}
    hidden = {"deck": [[], []], "traps": [[[], ["Bolt"]], [[], []], [["Fog", "Fog"], []]]}
    actions = {"play": "", "attack": "attack {target} with {card}", "bid": "", "end turn": ""}
    events = {"bid": "{side} bids {amount}.", "draw": "{side} draws {card}."}
    metrics = ["checked"]

    def costs(self, cards):
        """As the digits of one number."""
        number = 0
        for card in cards:
            number = 10 * number + card.cost
        return number

    def count_of(self, kind, scale=1):
        return scale * sum(card.type == kind for card in self.cards[0])

    def check_cards(self):
        imp, ogre, bolt, fog = self.all_cards[0], self.all_cards[1], self.all_cards[2], self.card("Fog")
        assert imp == "Imp" and imp != "ogre" and imp.name == "Imp" and imp == self.cards[0][-1] and imp != ogre
        assert imp.type == "beast" and imp.type == ogre.type and bolt.type in ("spell", "trap") and fog not in ["Imp"]
        assert imp.luck + bolt.luck == 0.75 and imp.flying and not ogre.flying and not bolt.flying
        assert imp.grows_into == ogre and self.card(imp.grows_into).cost == 4 and not ogre.grows_into
        assert self.count_of("beast") == 3 and self.count_of("trap", scale=5) == 5

    def check_piles(self):
        row, deck, hand = self.public.row, self.hidden.deck[1], self.private[1].hand
        assert not row and len(self.public.stalls) == 3 and self.costs(self.public.stalls[2]) == 21
        row.extend(self.cards[0])
        assert row and self.costs(row) == 14221 and row.count("Imp") == 2 and row.index("Bolt") == 2
        assert row.pop() == "Imp" and row.pop(0) == "Imp" and "Imp" not in row and self.card("Fog") in row
        row.insert(1, "Imp")
        row.insert(-9, "Bolt")
        row.remove("Ogre")
        row[-1] = "Ogre"
        assert self.costs(row) == 2124 and self.costs(row[1:3]) == 12 and self.costs(reversed(row)) == 4212
        row.move("Imp", hand)
        row.move_all(deck)
        assert not row and hand.draw(deck, 2) == 2 and self.costs(hand) == 142 and hand.draw(deck, count=5) == 1
        assert not self.private[0].hand and not self.hidden.deck[0]
        for card in hand:
            hand.remove(card)
        assert self.costs(hand) == 42
        hand.extend(hand)
        assert self.costs(hand) == 4242
        hand.clear()
        deck.extend(STARTERS)
        self.shuffle(deck)
        self.shuffle(self.public.life)
        assert self.costs(sorted(deck, key=dearer)) == 114 and self.public.life.sum() == 11
        self.public.size += len(deck)
        assert self.public.size == 3

    def check_lists_of_piles(self):
        lanes, traps = self.public.lanes, self.hidden.traps
        assert len(lanes) == 2 and len(lanes[1]) == 3 and lanes[0][1][0] == "Imp" and self.costs(lanes[1][-1]) == 41
        assert [len(own) - len(other) for own, other in zip(lanes[0], lanes[1])] == [-1, 1, -2]  # noqa: B905
        lanes[1][2].move("Imp", traps[1][1])
        assert [self.costs(pile) for lane in traps for pile in lane] == [0, 2, 0, 1, 22, 0]

    def check_functions(self):
        cards, card, limit = self.cards[0], self.card("Ogre"), 2
        assert max(cards, key=lambda card: card.cost) == "Ogre" and min(cards, key=self.distance) == "Bolt"
        assert max((card for card in cards if card.cost <= limit), key=lambda each: each.cost - card.cost) == "Bolt"
        assert max(cards, key=lambda each: (each.cost == 2, each.luck)) == "Fog" and max(3, -4, key=abs) == -4
        assert min((each.cost for each in self.public.row), default=7) == 7
        assert max(self.public.row, key=dearer, default=None) is None
        assert sum(a.cost * b.cost for a in cards for b in self.cards[1] if a != "Imp") == 32
        assert sum((each.luck for each in cards), 1) == 3.25 and any(each.flying for each in cards)
        assert all(any(other.cost > each.cost for other in cards) for each in cards if each != card)
        assert not all(1 // (each.cost - 2) > 0 for each in cards)
        by_cost = sorted(cards, key=lambda each: each.cost, reverse=True)
        assert self.costs(by_cost) == 42211 and by_cost[1] == "Bolt" and sorted(c.cost for c in cards)[2] == 2
        assert next(place for place, each in enumerate(cards) if each.type == "trap") == 3
        assert len([each for each in cards if each.cost == max(c.cost for c in cards if c.cost < 3)]) == 2

    def check_lists_sets_and_dicts(self):
        row, cards = self.public.row, self.cards[0]
        row.extend(cards)
        assert (
            self.costs(row + cards[1:2]) == 142214
            and self.costs([*row, cards[0]]) == 142211
            and self.costs(cards[:1] + self.cards[1] + row) == 12214221
        )
        before = row.copy()
        row.sort(key=dearer, reverse=True)
        assert self.costs(row) == 42211 and self.costs(before) == 14221
        row.reverse()
        row[1:] = [card for card in row if card.cost > 1]
        before.sort(key=lambda card: -card.cost)
        assert self.costs(row) == 1224 and row[1] == "Fog" and self.costs(before) == 42211
        row.clear()
        assert len(set(cards)) == 4 and len({card.type for card in cards}) == 3
        assert len(set(cards) & set(self.cards[1])) == 1 and self.card("Bolt") in set(cards)
        assert sum(BONUS.get(card.type, 0) for card in cards) == 6.5 and BONUS[cards[0].type] == 2
        assert cards[3].type not in BONUS and sum(BONUS.values()) == 2.5 and {1: 10, 4: 40}[cards[1].cost] == 40
        scores = {"Imp": self.public.life[0] * 0, "Fog": len(cards)}
        assert max(cards, key=lambda card: scores.get(card.name, -1)) == "Fog" and scores["Imp"] == 0
        assert sum(count for name, count in scores.items() if cards[3] == name) == 5

    def check_inner_functions(self):
        cards, extra = self.cards[0], 1

        def of_type(*types):
            return [card for card in cards if card.type in types]

        def worth(card, scale=1):
            return scale * (card.cost + extra) + len(of_type("trap"))

        extra = 2
        assert len(of_type("beast")) == 3 and sum(worth(each) for each in of_type("spell", "trap")) == 10
        assert max(cards, key=worth) == "Ogre" and worth(cards[0], scale=10) == 31
        if traps := of_type("trap"):
            extra = len(traps)
        assert extra == 1 and sum([double for each in cards if (double := 2 * each.cost) > 2]) == 16

    def distance(self, card):
        return abs(card.cost - 2)

    def setup(self):
        self.check_cards()
        self.check_piles()
        self.check_lists_of_piles()
        self.check_functions()
        self.check_lists_sets_and_dicts()
        self.check_inner_functions()
        self.private[0].hand.extend(self.cards[0])
        self.public.row.append("Fog")
        self.begin_turn(0)

    def legal_actions(self):
        for card in self.private[0].hand:
            self.offer(card)
        self.offer("attack", "Ogre", target=self.public.row[0])
        self.offer("bid", -3)
        self.offer("end turn")

    def apply(self, action):
        if action == "play":
            assert action.card in self.private[0].hand and action.cost == action.card.cost and not action.target
            self.private[0].hand.remove(action)
        elif action.name == "attack":
            assert action.card == "Ogre" and action.target.type == "trap" and action.number == 0
        elif action == "bid":
            assert action == -3 and not action.card
            self.tell("bid", 0, action.number)
        self.metrics[0].checked += 1
        if self.rules.fault == 1:
            self.draw_from(self.hidden.deck[0])
        if self.rules.fault == 2:
            self.public.size //= self.metrics[1].checked
        if self.rules.fault == 3:
            self.public.life[self.public.size] = 1
        if self.rules.fault == 4:
            self.public.size = max(card.cost for card in self.hidden.deck[0])
        if self.rules.fault == 6:
            print("the fault is", self.rules.fault)
            raise ValueError(7 * self.rules.fault)
        assert self.rules.fault != 5 or action != "bid"
        self.win(0)

    def draw_from(self, deck):
        self.tell("draw", 0, deck.pop())

    @analysis.policy
    def dearest(view, actions):
        assert len(actions) == 7 and view.sizes.deck[1] == 3 and view.sizes.hand[0] == 5 and view.sizes.hand[1] == 0
        assert view.sizes.traps[2][0] == 2 and view.sizes.traps[1][1] == 1 and view.public.lanes[1][2][0] == "Ogre"
        assert view.private.hand.count("Imp") == 2 and view.public.row[0] == "Fog" and view.public.size == 3
        return max((each for each in actions if each == "play"), key=lambda each: each.cost)
