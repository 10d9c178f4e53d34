"""BionicleCards' side of the compiled contract."""

from simcore.bionicle import actions, redeal, rules, state, tables, victory
from simcore.bionicle.policy import mind
from simcore.game import Foresight, Kernel

KERNEL = Kernel(
    name="bionicle",
    state=state.State,
    tables=tables.Tables,
    actions=state.Actions,
    action=state.Action,
    log=state.Log,
    metrics=state.Metrics,
    setup=rules.setup,
    legal_actions=actions.legal_actions,
    read_action=actions.read_action,
    apply=rules.apply,
    margin=victory.margin,
    redeal=redeal.redeal,
    measure=rules.measure,
    settings=mind.Weights,
    workspace=mind.Outlook,
    mind=mind.Mind,
    foresight=Foresight(turns=6, margin_share=0.3),
)
