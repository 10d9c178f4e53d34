"""BionicleCards' side of the learner's contract."""

from simcore.contract.features import Describer
from simcore.games.bionicle.expert.actions import describe_action
from simcore.games.bionicle.expert.features import Feature, Notes, Specialty
from simcore.games.bionicle.expert.position import describe_position

DESCRIBER = Describer(
    Feature.groups(),
    Notes,
    describe_position,
    describe_action,
    sides_alike=False,
    specialties=len(Specialty),
    marks_secrets=True,
)
