"""The policy's weights."""

from typing import Annotated

from simcore.contract.records import Float, Record, Setting


class Weights(Record):
    """One unit is about the worth of an ordinary Bohrok."""

    worth_strike: Annotated[Float, Setting(0.2, "a warrior's worth for each point of strike")]
    worth_life: Annotated[Float, Setting(0.08, "a warrior's worth for each point of life", tuned=False)]
    worth_effect: Annotated[Float, Setting(0.1, "a warrior's worth for each ability or power it can use")]
    worth_reviver: Annotated[Float, Setting(0.6, "a warrior's worth for having a revival left")]
    revivable: Annotated[
        Float, Setting(0.6, "the share of its worth that counts, for an enemy that would be revived", high=1)
    ]
    objective: Annotated[Float, Setting(8.0, "the game, shared among the warriors whose deaths would decide it")]

    wound: Annotated[Float, Setting(0.4, "wounding, by the share of the target's full life", tuned=False)]
    focus: Annotated[Float, Setting(0.3, "wounding, by the share of the life it has left")]
    kill: Annotated[Float, Setting(0.5, "the chance that the target dies")]
    heal: Annotated[Float, Setting(0.6, "healing, by the share of the friend's full life")]
    revive: Annotated[Float, Setting(0.5, "bringing back a warrior, by its worth")]
    doomed: Annotated[Float, Setting(0.4, "the share of that which counts, if it must return next to an enemy", high=1)]
    restore: Annotated[Float, Setting(1.0, "bringing back a key unit that the victory reading asks for")]
    hinder: Annotated[Float, Setting(0.08, "each point of strike that an enemy will not get to use")]
    lasting: Annotated[Float, Setting(0.08, "each point of a lasting boost")]
    look: Annotated[Float, Setting(0.22, "looking for the warriors that matter among the face-down ones")]

    caution: Annotated[Float, Setting(0.08, "the danger to an ordinary warrior")]
    shelter: Annotated[Float, Setting(0.35, "the danger to a warrior that the game depends on")]
    patience: Annotated[Float, Setting(6.0, "turns without a wound after which danger is ignored", high=10**9)]
    advance: Annotated[Float, Setting(0.05, "each step toward a fight")]
    hunt: Annotated[Float, Setting(0.03, "each step toward the enemies that the game depends on")]
    cross: Annotated[Float, Setting(0.5, "crossing the line, when those enemies lie face down")]
    effort: Annotated[Float, Setting(0.015, "the least that an action must be worth")]
    busy: Annotated[
        Float, Setting(0.15, "with an attack this good at hand, only what is urgent is weighed too", tuned=False)
    ]
    decisive: Annotated[
        Float, Setting(0.8, "with an attack or a revival this good at hand, nothing else is weighed", tuned=False)
    ]
    precious: Annotated[Float, Setting(0.9, "the stake from which the danger to a warrior is urgent", tuned=False)]

    hide: Annotated[Float, Setting(1.0, "formation: keeping a warrior that the game depends on away from the front")]
    centre: Annotated[Float, Setting(0.3, "formation: putting tough warriors in the middle columns")]
    variety: Annotated[Float, Setting(1.0, "formation: choosing the column by chance", tuned=False)]
