"""The policy's weights, and the notes that it keeps. Both sides use the same weights."""

from typing import Annotated

from simcore.bionicle.board import CELLS
from simcore.bionicle.tables import WARRIORS
from simcore.records import Array, Flag, Float, Int8, Int32, Int64, Record, Setting
from simcore.streams import Stream


class Weights(Record):
    """One unit is about the worth of an ordinary Bohrok."""

    worth_strike: Annotated[Float, Setting(0.2, "a warrior's worth for each point of strike")]
    worth_life: Annotated[Float, Setting(0.08, "a warrior's worth for each point of life")]
    worth_effect: Annotated[Float, Setting(0.1, "a warrior's worth for each ability or power it can use")]
    worth_reviver: Annotated[Float, Setting(0.6, "a warrior's worth for having a revival left")]
    objective: Annotated[Float, Setting(8.0, "the game, shared among the warriors whose deaths would decide it")]

    wound: Annotated[Float, Setting(0.4, "wounding, by the share of the target's full life")]
    focus: Annotated[Float, Setting(0.3, "wounding, by the share of the life it has left")]
    kill: Annotated[Float, Setting(0.5, "the chance that the target dies")]
    heal: Annotated[Float, Setting(0.6, "healing, by the share of the friend's full life")]
    revive: Annotated[Float, Setting(0.5, "bringing back a warrior, by its worth")]
    restore: Annotated[Float, Setting(1.0, "bringing back a key unit that the victory reading asks for")]
    hinder: Annotated[Float, Setting(0.08, "each point of strike that an enemy will not get to use")]
    lasting: Annotated[Float, Setting(0.08, "each point of a lasting boost")]
    look: Annotated[Float, Setting(0.05, "looking for the warriors that matter among the face-down ones")]

    caution: Annotated[Float, Setting(0.08, "the danger to an ordinary warrior")]
    shelter: Annotated[Float, Setting(0.35, "the danger to a warrior that the game depends on")]
    patience: Annotated[Float, Setting(6.0, "turns without a wound after which danger is ignored")]
    advance: Annotated[Float, Setting(0.05, "each step toward a fight")]
    hunt: Annotated[Float, Setting(0.03, "each step toward the enemies that the game depends on")]
    cross: Annotated[Float, Setting(0.5, "crossing the line, when those enemies lie face down")]
    effort: Annotated[Float, Setting(0.015, "the least that an action must be worth")]

    hide: Annotated[Float, Setting(1.0, "formation: keeping a warrior that the game depends on away from the front")]
    centre: Annotated[Float, Setting(0.3, "formation: putting tough warriors in the middle columns")]
    variety: Annotated[Float, Setting(1.0, "formation: choosing the column by chance")]


class Rating(Record):
    """What the policy makes of one warrior."""

    plain_worth: Float
    stake: Float
    """Its share of the objective."""
    worth: Float
    care: Float
    """What it would cost to leave it where it is sure to be hit hard."""
    drive: Float
    """How much it should seek a fight."""
    per_life: Float
    shot_wounds: Int32
    """Those of its ability, if that wounds enemies."""
    shot_distance: Int8
    shot_blockable: Flag
    rank: Int8
    """The row planned for it."""


class Threat(Record):
    """Sets of cells that enemies can hit next turn."""

    once: Int64
    twice: Int64
    thrice: Int64


class Outlook(Record):
    """The policy's workspace. All of it follows from the side's view, and is kept only to save time."""

    turn: Int32
    rated: Flag
    planned: Flag
    alive: Int64
    unrevealed: Int64
    """The warriors when they were last rated."""
    enemies: Int64
    """The enemies' cells when the field was last surveyed."""
    looked_at: Int64
    prize: Int64
    """The set of enemies that the game depends on."""
    revivers: Int64
    """The set of own warriors that could revive."""
    crossing: Int64
    """The cells from which the side would uncover the prize."""
    contact: Int64
    """The cells from which an enemy can be struck."""
    wariness: Float
    enemy_strike: Float
    spare_points: Flag
    """There are more points than warriors ready to strike."""
    direct: Threat
    after_moving: Threat
    steps_to_fight: Annotated[Array[Int8], CELLS]
    steps_to_prize: Annotated[Array[Int8], CELLS]
    ratings: Annotated[Array[Rating], WARRIORS]


class Mind(Record):
    dice: Stream
    settings: Weights
    workspace: Outlook
