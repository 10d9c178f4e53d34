"""Kuhn poker, with piles. A hand's chips are paid as a chance of winning, 1/2 + chips/4."""

import analysis


class Kuhn(analysis.Game):
    cards = {"Jack": {"rank": 1}, "Queen": {"rank": 2}, "King": {"rank": 3}}
    public = {"checks": 0, "bets": 0}
    private = {"hand": []}
    hidden = {"deck": ["Jack", "Queen", "King"]}
    actions = ["check", "bet", "call", "fold"]

    def setup(self):
        self.hidden.deck.shuffle()
        for side in range(2):
            self.private[side].hand.draw(self.hidden.deck)
        self.begin_turn(0)

    def legal_actions(self):
        if self.public.bets:
            self.offer("fold")
            self.offer("call")
        else:
            self.offer("check")
            self.offer("bet")

    def apply(self, action):
        self.public.checks += action == "check"
        self.public.bets += action in ("bet", "call")
        if action == "fold":
            self.pay(1 - self.side, 1)
        elif action == "call" or self.public.checks == 2:
            self.pay(max(range(2), key=lambda side: self.private[side].hand[0].rank), 2 if action == "call" else 1)
        else:
            self.ask(1 - self.side)

    def pay(self, winner, chips):
        self.win(winner if self.chance(1 / 2 + chips / 4) else 1 - winner)
