"""Random effects, put together from every part of the notation."""

from simcore.errors import succeeds
from simcore.games.bionicle.notation.reader import read_effect

TRIGGERS = [
    "always",
    "always",
    "always",
    "each turn",
    "end of turn",
    "when struck",
    "when attacked",
    "when wounded",
    "on block",
    "on hit",
    "on strike",
    "on kill",
    "on death",
    "on move",
    "on revival",
    "on reveal",
    "when friend within 2 dies",
    "when enemy within 1 moves",
    "when other dies",
    "when friend within 1 is struck",
    "when closed enemy is wounded",
    "when friend is revived",
    "when adjacent friend blocks",
]
LIMITS = [
    "once per game",
    "twice per game",
    "once per turn",
    "every 2 turns",
    "free",
    "costs 2 actions",
    "if wounded",
    "if roll 3+",
    "if no enemy within 1",
]
TARGETS = [
    "self",
    "self",
    "attacker",
    "victim",
    "target",
    "friend",
    "enemy within 2",
    "enemy",
    "other within 1",
    "all friends within 1",
    "all enemies within 2",
    "all others within 1",
    "all enemies in line",
    "enemy ahead",
    "all friends behind",
    "all others on diagonal",
    "enemy in row",
    "enemy bohrok or toa",
    "all friends Tahnok or turaga",
    "wounded friend",
    "all closed enemies",
    "masked enemy with life 4 or less",
    "nearest 2 enemies",
    "weakest friend",
    "strongest enemy",
    "random 2 others",
    "all enemies on own half",
    "friends in own front row",
    "all enemies within 1 of target",
    "enemy behind target",
    "all friends within 1 of victim",
    "empty cell within 2",
    "empty cell in enemy back row",
    "random empty cell",
    "all empty cells within 1",
    "hidden enemy",
    "all hidden enemies",
    "fallen friend",
    "fallen friend toa or rahi within 2",
    "all fallen friends",
]
STEPS = [
    "wound 2",
    "wound 9",
    "wound d6",
    "wound 3 blockable",
    "wound 2d4-1 piercing",
    "wound 1 for each friend within 1 up to 3",
    "heal 2",
    "heal full",
    "heal 1 each turn",
    "poison 1",
    "poison 2 for 2 turns",
    "cure",
    "close",
    "lock",
    "lock for 2 turns",
    "lock lasting",
    "open",
    "swap",
    "strike +2",
    "strike -3 lasting",
    "strike +d6",
    "strike x2",
    "move +2",
    "move -9 for 2 turns",
    "armour +1 lasting",
    "armour -2",
    "block +9",
    "block -1",
    "range +1",
    "life +2",
    "strike +2 against closed",
    "armour +3 against toa or rahi",
    "push 1",
    "push 3",
    "pull 2",
    "advance 2",
    "retreat 1",
    "kill",
    "attack",
    "control",
    "move again",
    "steal mask",
    "drop mask",
    "destroy mask",
    "recover mask",
    "open mask",
    "shield 3",
    "dodge",
    "gain 2 actions",
    "gain 1 action next turn",
    "lose 1 action",
    "jump",
    "jump",
    "look",
    "reveal",
    "revive 2",
    "revive d6",
    "summon {own}",
    "summon {own}",
    "summon 2 {own}",
    "flying",
    "piercing",
    "unblockable",
    "invulnerable",
    "immune",
    "invisible",
    "taunt",
    "bodyguard",
    "steadfast",
    "vigilant",
    "lucky",
    "silenced",
    "mask silenced",
    "disarmed",
    "rooted for 2 turns",
]
CONDITIONS = [
    "if wounded",
    "if not closed",
    "if self moved",
    "if target dead",
    "if attacker within 1",
    "if victim is toa",
    "if roll 1-3",
    "if 2 friends within 1",
    "if no fallen friend",
    "if on enemy half",
    "if life 3 or more",
    "if poisoned",
    "if unmasked",
]


def made_up_effect(dice, own):
    """`own` is a class that its side can summon."""

    def maybe(chance, words, form):
        return form.format(dice.choice(words)) if dice.random() < chance else ""

    def clause():
        heading = maybe(0.6, TRIGGERS, "{}: ") + maybe(0.3, LIMITS, "{}: ") + maybe(0.85, TARGETS, "{}: ")
        text, wanted = "", dice.choice((1, 1, 2, 3))
        for _ in range(30):
            step = (
                maybe(0.3 * bool(text), TARGETS, "{} ")
                + dice.choice(STEPS).format(own=own)
                + maybe(0.2, CONDITIONS, " {}")
            )
            longer = f"{text}, {step}" if text else heading + step
            if wanted and succeeds(read_effect, longer):
                text, wanted = longer, wanted - 1
            if not wanted:
                break
        return text or clause()

    text = "; ".join(clause() for _ in range(dice.choice((1, 1, 2, 3))))
    return text if succeeds(read_effect, text) else made_up_effect(dice, own)
