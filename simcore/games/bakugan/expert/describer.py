"""Bakugan's side of the learner's contract."""

from simcore.contract.features import Describer
from simcore.games.bakugan.expert.actions import describe_action
from simcore.games.bakugan.expert.features import Feature, Notes, Specialty
from simcore.games.bakugan.expert.position import describe_position
from simcore.games.bakugan.expert.routine import is_routine

DESCRIBER = Describer(
    Feature.groups(),
    Notes,
    describe_position,
    describe_action,
    sides_alike=True,
    specialties=len(Specialty),
    marks_secrets=True,
    is_routine=is_routine,
)
