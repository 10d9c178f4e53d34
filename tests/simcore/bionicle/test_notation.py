"""How effects are read, told in English and refused."""

import random
import re

import pytest

import analysis
from analysis.files.cards.tables import shipped_cards
from simcore.games.bionicle.notation.reader import read_effect
from simcore.games.bionicle.text.english import describe
from tests.simcore.bionicle.field import GAME
from tests.simcore.bionicle.made_up import made_up_effect
from tests.support import ROOT

MANUAL = (ROOT / "docs/bionicle-effects.md").read_text(encoding="utf-8")
IN_ENGLISH = {
    "": "",
    "ALWAYS: Armor +1, block – 1": "Always has armour +1 and block -1.",
    "enemy within 2: wound 3 blockable": "An enemy within 2 takes 3 wounds unless it blocks.",
    "all friends within 1: strike +1": "Each friend next to this warrior gets strike +1 for a round.",
    "empty cell: jump, self wound 1": "Jumps to an empty cell. This warrior takes 1 wound.",
    "fallen friend: revive 2, open": "A fallen friend returns next to this warrior with 2 life. The target is opened.",
    "when struck: attacker wound 1": "When this warrior is hit by a strike: the attacker takes 1 wound.",
    "on death: all enemies within 1: wound 3": (
        "When this warrior dies: each enemy next to this warrior takes 3 wounds."
    ),
    "always: all friends within 1 strike +1": "Always: each friend next to this warrior gets strike +1.",
    "always: strike +2 if wounded": "Always: this warrior gets strike +2 if it is wounded.",
    "always: heal 1": "Always: this warrior is healed of 1 wound at the start of each of its turns.",
    "always: flying": "Always: this warrior can move over other warriors.",
    "once per game: all enemies: wound 2": "Once in a game: each enemy takes 2 wounds.",
    "self: gain 2 actions": "This warrior gives its side 2 actions.",
    "enemy within 1: wound 1 each turn": (
        "An enemy next to this warrior takes 1 wound at the start of each of its turns until it is cured."
    ),
    "enemy within 1: wound 2, push 1": "An enemy next to this warrior takes 2 wounds and is pushed 1 cell away.",
    "enemy bohrok within 1: wound 4": "An enemy (bohrok) next to this warrior takes 4 wounds.",
    "all enemies in line: wound 2": "Each enemy in the row or the column of this warrior takes 2 wounds.",
    "enemy within 2: wound d6": "An enemy within 2 takes d6 wounds.",
    "enemy within 1: steal mask": "An enemy next to this warrior loses its mask to this warrior.",
    "always: invulnerable against not adjacent": (
        "Always: this warrior takes no wounds from an enemy that is not next to this warrior."
    ),
    "friend: choose; then empty cell within 1 behind victim: carry": (
        "As an action: a friend is chosen. Then, if the player wishes: "
        "carries the earlier target to an empty cell directly behind the earlier target."
    ),
    "empty cell within 1: summon Fikou": "Summons Fikou to an empty cell next to this warrior.",
}


@pytest.mark.parametrize("effect", IN_ENGLISH)
def test_effects_in_english(effect):
    assert describe(read_effect(effect)) == IN_ENGLISH[effect]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("enemy: wound 1 each turn", "enemy: poison 1"),
        ("adjacent enemy: wound 1", "enemy within 1: wound 1"),
        ("when struck: attacker wound 1", "When struck, attacker: wound 1"),
        ("on hit: victim lock", "on hit: target lock"),
        ("always: all allies within 1: armor +1", "always: friends within 1 armour +1"),
    ],
)
def test_spellings_that_mean_the_same(one, other):
    assert read_effect(one).clauses == read_effect(other).clauses != ()


@pytest.mark.parametrize(
    ("effect", "problem"),
    [
        ("enemy: wuond 2", "character 8: 'wuond' is not supported. Did you mean 'wound'"),
        ("enemy within 1: stun", "character 17: 'stun' is not supported. The nearest parts are 'close', 'lock'"),
        ("enemy within 1: teleport", "'teleport' is not supported. The nearest parts are 'jump', 'swap'"),
        ("self: photosynthesise", "'photosynthesise' is not supported. What can stand here is .*'heal'"),
        ("self: double strike", "'double' is not supported. The nearest parts are 'strike x2'"),
        ("fallen toa: revive 1", "The nearest parts are 'friend toa'"),
        ("enemy: wound", "character 13: the effect stops where .*a number should be"),
        ("enemy: wound 1000", "character 14: '1000' is out of range"),
        ("self within 2: heal 1", "character 6: found 'within'"),
        ("wound 2", "begin with a target or a trigger"),
        ("enemy: jump", "'jump' needs the target 'empty cell'"),
        ("empty cell: wound 1", "its step must be 'jump' or 'summon'"),
        ("hidden enemy: look, wound 1", "can begin with 'self'"),
        ("all friends: swap", "needs one other warrior"),
        ("self: push 1", "needs another warrior"),
        ("friend: wound 1 blockable", "can be blockable"),
        ("enemy: push 1 lasting", "done at once, so it cannot last"),
        ("enemy: attacker wound 1", "there is no attacker here"),
        ("each turn: attacker wound 1", "there is no attacker here"),
        ("when struck: wound 1", "say whom this step is for"),
        ("on death: heal 3", "dead by then"),
        ("on kill: victim lock", "dead by then"),
        ("always: push 1", "'always' cannot hold it"),
        ("always: strike +d6", "no die is rolled"),
        ("always: enemy within 1 strike -1", "or to all of a group"),
        ("once per game: always: flying", "no limit on its uses"),
        ("free: on death: all enemies: wound 1", "only a clause that is used as an action has a cost"),
        ("self: strike +1 against rahi", "only with 'always'"),
        ("then enemy: wound 1", "'then' must follow a clause that is used as an action"),
        ("all enemies: close; then empty cell: carry", "aimed at one warrior"),
        ("on death: 3 times: enemy: wound 1", "only an action can be repeated"),
        ("enemy: wound 1 if that works", "there is none here"),
        ("always: move +1, move +1", "twice"),
        ("self: open, open, open, open, open", "at most 4 steps"),
        ("self: open; " * 5, "at most 4 clauses"),
    ],
)
def test_a_bad_effect_names_its_place_and_cause(effect, problem):
    with pytest.raises(analysis.InputError, match=problem):
        read_effect(effect)


@pytest.mark.parametrize(
    ("effect", "problem"),
    [
        ("enemy bohrock: wound 1", "'bohrock' is not supported: no warrior or class .* Did you mean 'bohrok'"),
        ("empty cell: summon Fikou", "a side summons only its own warriors"),
        ("empty cell: summon Hau", "no warrior or class of warriors has that name"),
    ],
)
def test_the_names_in_an_effect_are_looked_up(effect, problem):
    with pytest.raises(analysis.InputError, match=problem):
        analysis.cards("bionicle", set=f"Tahu.effect={effect}")


def test_a_filter_that_nobody_can_fit_is_warned_of():
    with pytest.warns(analysis.InputWarning, match="'toa' is never an enemy of Tahu"):
        analysis.cards("bionicle", set="Tahu.effect=enemy toa: wound 1")


def test_the_numbers_that_a_patch_may_change_leave_out_names_and_the_faces_of_dice():
    text = '3 times per game: enemy "BOH-1" within 2: wound 2d6+1, strike -4'
    numbers = GAME.effect_numbers(shipped_cards(GAME).find("Tahu").with_values(effect=text))
    assert [(each.meaning, each.value, text[slice(*each.span)]) for each in numbers] == [
        ("times", 3, "3"),
        ("within", 2, "2"),
        ("dice", 2, "2"),
        ("wound", 1, "1"),
        ("strike", 4, "4"),
    ]


def test_every_whole_effect_in_the_manual_can_be_read():
    effects = [each for each in re.findall(r"`([^`\n]+)`", MANUAL) if ": " in each]
    assert len(effects) > 20 and all(describe(read_effect(each)) for each in effects)


def test_effects_with_words_dropped_doubled_and_moved_give_english_or_an_error_with_its_place():
    dice, outcomes = random.Random(1), set()
    for _ in range(80):
        words = re.findall(r"\w+|\S", made_up_effect(dice, "bohrok"))
        for _ in range(10):
            changed, place = list(words), dice.randrange(len(words))
            changed[place : place + dice.randrange(3)] = dice.sample(words, dice.randrange(3))
            try:
                outcomes.add(describe(read_effect(" ".join(changed) or "self: open"))[-1:])
            except analysis.InputError as error:
                outcomes.add("at character" in str(error))
    assert outcomes - {""} == {".", True}
