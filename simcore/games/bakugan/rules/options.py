"""The rule options, and the ways a game can end."""

from dataclasses import replace

from simcore.contract.rules import End, RuleOption, Rules
from simcore.contract.values import Chance, Choice, Value, Whole
from simcore.games.bakugan.records.state import LARGEST_DECK, Ending
from simcore.games.bakugan.records.tables import CHANCE_STEPS, Options

_SHORT_RULES: dict[str, Value] = {
    "discards": "face-down",
    "energize": "any-window",
    "lone_open": "wins",
    "loser_retracts": "before-damage",
    "team_attack": "false",
    "hand_limit": 0,
    "empty_tie": "loses-brawl",
}


def _either(name: str, default: str, other: str) -> RuleOption:
    return RuleOption(name, default, Choice((default, other)))


def _gap(name: str, meanings: dict[Value, str]) -> RuleOption:
    """The first is our reading."""
    default, other = map(str, meanings)
    return replace(_either(name, default, other), plausible=(default, other), meanings=meanings)


OPTIONS = (
    replace(
        _gap(
            "ruleset",
            {"full": "The game follows the complete rules", "short": "It follows the short rules of the starter packs"},
        ),
        presets={"short": _SHORT_RULES},
    ),
    _either("discards", "face-up", "face-down"),
    _either("energize", "start", "any-window"),
    _either("lone_open", "brawl", "wins"),
    _either("loser_retracts", "after-damage", "before-damage"),
    _either("team_attack", "true", "false"),
    RuleOption("hand_limit", 7, Whole(0, LARGEST_DECK)),
    _either("empty_tie", "loses-game", "loses-brawl"),
    RuleOption("open_chance", 0.95, Chance(can_be_zero=False), assumed=True, plausible=(0.8, 1.0)),
    RuleOption("aim_chance", 0.9, Chance(), assumed=True, plausible=(0.5, 1.0)),
    RuleOption("stray_core_chance", 0.7, Chance(), assumed=True, plausible=(0.4, 0.9)),
    RuleOption("double_core_chance", 0.05, Chance(), assumed=True, plausible=(0.0, 0.15)),
    _gap(
        "same_core",
        {
            "coin": "When both Bakugan reach one core, a coin gives it to one, and the other misses",
            "stray": "A coin gives it to one, and the other takes another core",
        },
    ),
    _gap(
        "core_knowledge",
        {
            "memory": "A player knows their own cores, and those that have been turned up",
            "open": "Both players know every core on the field",
        },
    ),
    _gap(
        "stat_targets",
        {
            "active": "A card that changes a number works on the active Bakugan",
            "any": "It works on any Bakugan that its player picks",
        },
    ),
    RuleOption("deck_size", 40, Whole(1, LARGEST_DECK)),
    RuleOption("hand_size", 5, Whole(0, LARGEST_DECK), steps=tuple(range(3, 8))),
    RuleOption("copy_limit", 3, Whole(1, LARGEST_DECK)),
    RuleOption("turn_limit", 100, Whole(1, 10**9)),
)

_END_WORDS = {
    Ending.DAMAGE: "damage meets an empty deck",
    Ending.EMPTY_TIE: "an empty deck cannot break a tie",
    Ending.CARD_TEXT: "a card says so",
    Ending.TURN_LIMIT: "the turn limit is reached",
    Ending.ENDLESS_TURN: "a turn does not end",
}
ENDS = tuple(End(ending.name.lower().replace("_", "-"), _END_WORDS[ending]) for ending in Ending)


def pack_options(rules: Rules) -> Options:
    options = Options.new()
    options.face_down_discards = rules["discards"] == "face-down"
    options.energize_in_windows = rules["energize"] == "any-window"
    options.lone_open_wins = rules["lone_open"] == "wins"
    options.retract_before_damage = rules["loser_retracts"] == "before-damage"
    options.team_attack[0] = options.team_attack[1] = rules["team_attack"] == "true"
    options.empty_tie_loses_game = rules["empty_tie"] == "loses-game"
    options.same_core_strays = rules["same_core"] == "stray"
    options.cores_known = rules["core_knowledge"] == "open"
    options.any_stat_target = rules["stat_targets"] == "any"
    for name in ("hand_limit", "hand_size", "turn_limit"):
        setattr(options, name, rules[name])
    for name in ("open_chance", "aim_chance", "stray_core_chance", "double_core_chance"):
        setattr(options, name, round(rules[name] * CHANCE_STEPS))
    # p / (1 - (1 - p)²)
    options.first_opens_chance = round(CHANCE_STEPS / (2 - rules["open_chance"]))
    return options
