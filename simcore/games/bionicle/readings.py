"""What each reading of an open rule means."""

from simcore.contract.values import Value

MEANINGS: dict[str, dict[Value, str]] = {
    "revivals": {
        "unlimited": "A reviver can bring the dead back any number of times",
        1: "Each reviver can revive once in a game",
        3: "Each reviver can revive three times in a game",
    },
    "key_units": {
        "fielded": "Spirit chooses which Toa and Turaga to bring, and those are its key units",
        "all": "Spirit must bring all six Toa and all six Turaga",
    },
    "reach": {
        "around": "A warrior strikes any of the eight cells around it",
        "cross": "A warrior strikes ahead, behind or to a side, but not diagonally",
        "front": "A warrior strikes only ahead",
    },
    "movement": {
        "cross": "A warrior steps ahead, behind or to a side",
        "around": "A warrior may step diagonally too",
        "forward": "A warrior steps only ahead",
    },
    "closed_moves": {"false": "A closed warrior cannot move", "true": "A closed warrior can still move"},
    "back_row": {
        "frozen": "A face-down warrior in the back row cannot act",
        "acts": "A face-down warrior in the back row may act, which turns it up",
    },
    "dropped_masks": {
        "lost": "The mask of a dead warrior is gone for good",
        "regained": "A dropped mask lies on its cell, and can be put on again",
    },
}
