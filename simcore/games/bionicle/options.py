"""The rule options, and the ways a game can end."""

from dataclasses import replace

from simcore.contract.rules import End, RuleOption, Rules
from simcore.contract.status import NOBODY
from simcore.contract.values import Choice, Whole
from simcore.games.bionicle.readings import MEANINGS
from simcore.games.bionicle.records.board import MAKUTA, SPIRIT
from simcore.games.bionicle.records.state import Ending
from simcore.games.bionicle.records.tables import LARGEST_SQUAD, UNLIMITED, Directions, Options, Victory

_READINGS = {
    "sudden-death": "Makuta wins once a dead key unit can no longer be revived",
    "last-standing": "a side must kill every enemy",
    "leaders": "the queens must die, or every key unit",
    "one-turn": "Spirit must revive its key units within a turn",
}
_REACHES = {"around": Directions.AROUND, "cross": Directions.CROSS, "front": Directions.AHEAD}
_MOVEMENTS = {"cross": Directions.CROSS, "around": Directions.AROUND, "forward": Directions.AHEAD}
_FIRST_MOVERS = {"dice": NOBODY, "spirit": SPIRIT, "makuta": MAKUTA}
_MOST = 10**9
_REVIVAL_LIMITS = (*range(11), 12, 15, 20, "unlimited")


def _gap(name: str, *words: str) -> RuleOption:
    """The source leaves it open, and the first word is our reading."""
    return RuleOption(name, words[0], Choice(words), plausible=words, meanings=MEANINGS.get(name, {}))


OPTIONS = (
    replace(_gap("victory", *_READINGS), readings=_READINGS),
    RuleOption(
        "revivals",
        "unlimited",
        Whole(0, _MOST, words=("unlimited",)),
        plausible=("unlimited", 1, 3),
        meanings=MEANINGS["revivals"],
        steps=_REVIVAL_LIMITS,
    ),
    _gap("key_units", "fielded", "all"),
    _gap("reach", *_REACHES),
    _gap("movement", *_MOVEMENTS),
    _gap("closed_moves", "false", "true"),
    _gap("back_row", "frozen", "acts"),
    _gap("dropped_masks", "lost", "regained"),
    RuleOption("mask_choice", "optional", Choice(("optional", "required"))),
    RuleOption("first", "dice", Choice(tuple(_FIRST_MOVERS))),
    RuleOption("turn_limit", 400, Whole(1, _MOST)),
    RuleOption("quiet_limit", 60, Whole(1, _MOST)),
    RuleOption("action_die", 6, Whole(1, 1000)),
    RuleOption("block_from", 4, Whole(1, 1000), steps=tuple(range(2, 8))),
    RuleOption("squad_size", LARGEST_SQUAD, Whole(2, LARGEST_SQUAD)),
)

_END_WORDS = {
    Ending.QUEENS_DEAD: "the queens are dead",
    Ending.SPIRIT_LOST: "a dead key unit can no longer be revived",
    Ending.MAKUTA_WIPED_OUT: "Makuta has no warrior left",
    Ending.SPIRIT_WIPED_OUT: "Spirit has no warrior left",
    Ending.KEY_UNITS_DEAD: "every key unit is dead",
    Ending.NOT_WHOLE: "a key unit is still dead when Spirit's turn ends",
    Ending.BOTH_FALLEN: "the queens are dead, but Spirit has fallen too",
    Ending.TURN_LIMIT: "the turn limit is reached",
    Ending.QUIET_LIMIT: "nobody has been wounded for too long",
    Ending.ENDLESS_CHAIN: "a chain of effects does not end",
}
ENDS = tuple(End(ending.name.lower().replace("_", "-"), _END_WORDS[ending]) for ending in Ending)


def pack_options(rules: Rules) -> Options:
    options = Options.new()
    options.victory = Victory[rules["victory"].upper().replace("-", "_")]
    options.revivals = UNLIMITED if rules["revivals"] == "unlimited" else rules["revivals"]
    options.reach, options.movement = _REACHES[rules["reach"]], _MOVEMENTS[rules["movement"]]
    options.first = _FIRST_MOVERS[rules["first"]]
    options.closed_moves, options.back_row_acts = rules["closed_moves"] == "true", rules["back_row"] == "acts"
    options.masks_regained = rules["dropped_masks"] == "regained"
    options.turn_limit, options.quiet_limit = rules["turn_limit"], rules["quiet_limit"]
    options.action_die, options.block_from = rules["action_die"], rules["block_from"]
    return options
