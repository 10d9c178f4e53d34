"""What a user is told about code that cannot be compiled."""

import re

import pytest

import analysis
from simcore.compiler.user_code.source import tree_of

# A comment gives a part of what must be said of its line. No other line may be blamed.
FAULTY = """
import random
import analysis

COSTS = {"a": {"b": 1}}


class Faulty(analysis.Game):
    cards = {"Imp": {"cost": 1, "type": "beast"}, "Bolt": {"cost": 2, "type": "spell"}}
    lists = {"one": ["Imp", "Bolt"]}
    public = {"life": [5, 6], "mana": 0}
    private = {"hand": []}
    actions = ["play", "pass"]

    def setup(self):
        self.round = 1  # declared in public, private or hidden
        self.public.mana = random.randint(1, 6)  # self.roll
        self.private[0].hand = []  # pile.clear()
        self.public.manna = 3  # Did you mean 'mana'?
        print(self.private[0].hand)  # --debug
        self.begin_turn(0)

    def legal_actions(self):
        best = self.private[self.side].hand.best()  # 'pile' has no 'best'
        self.offer("play", best)
        for card in self.private.hand:  # as in private[0].hand
            self.offer(card)
        for card in self.private[self.side].hand:
            if card.type == "spel":  # Did you mean 'spell'?
                self.offer("cast", card)  # unknown action 'cast'
            if card > 2:  # such as .cost
                self.offer("play", card.cost / 2)  # offer needs a whole number

    def apply(self, action):
        action.card.cost -= 1  # All copies of a card share its values
        self.public.life[action] -= 1  # action.number
        self.public.mana = action.card  # Keep a card in a pile
        self.public.life[0] *= 0.5  # a fraction is stored
        self.private[0].hand.append(3)  # append needs a card
        found = self.card("Imp")
        if any((found := card) == "Bolt" for card in self.cards[0]):  # write this as a for loop
            self.public.mana = found.cost
        price = self.price()
        self.public.mana = price

    def price(self):
        hand = self.private[0].hand
        dear = []
        some = hand[:-1] if self.public.mana else hand  # Write list(pile)
        for card in some:
            dear.append(card)
        self.public.mana = len(dear)
        self.public.life = [each + 1 for each in self.public.life]  # filled in place
        self.public.mana = bonus  # name 'bonus' is not defined
        return COSTS["a"]["b"]  # A constant may be

    @analysis.policy
    def default(view, actions):
        return max(actions, key=lambda each: each.card.costs)  # Did you mean 'cost'?
"""


def test_every_fault_is_told_at_once_with_its_line_and_what_to_write(tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY, encoding="utf-8")
    with pytest.raises(analysis.InputError) as error:
        analysis.check_game(tmp_path / "faulty.py")
    told = {int(line): cause for line, cause in re.findall(r"faulty.py, line (\d+): (.+?)  \[", str(error.value))}
    wanted = {n: line.partition("  # ")[2] for n, line in enumerate(FAULTY.splitlines(), 1) if "  # " in line}
    assert told.keys() == wanted.keys() and len(error.value.problems) == len(wanted)
    assert [line for line, words in wanted.items() if words not in told[line]] == []


def test_a_function_whose_file_has_since_been_edited_is_not_taken_from_it(tmp_path):
    def defined(text, saved):
        path, names = tmp_path / f"{len(list(tmp_path.iterdir()))}.py", {}
        path.write_text(saved, encoding="utf-8")
        exec(compile(text, str(path), "exec"), names)
        return names["worth"]

    text = "def worth(cards):\n    return sum(card < 3 for card in cards)\n"
    assert tree_of(defined(text, text)).name == "worth"
    assert tree_of(defined(text, text.replace("<", ">"))) is None


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"public": {"row": ["Impp"]}}, "public: row: unknown card 'Impp'. Did you mean 'Imp'?"),
        ({"public": {"lanes": [[[], []], [[]]]}}, "must be equally long"),
        ({"cards": {}, "lists": {}}, "piles need cards"),
        ({"actions": "play"}, "actions must be a list of names"),
        ({"actions": {"play": "play {cards}"}}, "needs a wording with only"),
        ({"private": {"bid": 0}}, "it needs redeal"),
        ({"deck_rules": {"sise": 3}}, "Did you mean 'size'?"),
        ({"deck_rules": {"size": (5, 2)}}, "size must be a number from 1"),
        ({"deck_rules": {"at_most": {"beest": 1}}}, "Did you mean 'beast'?"),
        ({"deck_rules": {"total": {"type": 9}}}, "unknown column with a whole number 'type'"),
        ({"mechanics": {"casting": ["cast"]}}, "names of actions or of cards"),
        ({"cards": "nowhere.csv"}, "there is no such file"),
    ],
)
def test_a_faulty_declaration_is_named(declared, message):
    methods = {"setup": lambda self: None, "legal_actions": lambda self: None, "apply": lambda self, action: None}
    sound = {"cards": {"Imp": {"cost": 1, "type": "beast"}}, "lists": {"one": ["Imp"]}, "public": {"row": []}}
    with pytest.raises(analysis.InputError, match=re.escape(message)):
        analysis.cards(type("Sketch", (analysis.Game,), methods | sound | declared))
