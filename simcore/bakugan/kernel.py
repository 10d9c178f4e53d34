"""Bakugan's side of the compiled contract."""

from simcore.bakugan import actions, log, redeal, rules, state, tables
from simcore.bakugan.policy import mind
from simcore.game import Foresight, Kernel

KERNEL = Kernel(
    name="bakugan",
    state=state.State,
    tables=tables.Tables,
    actions=state.Actions,
    action=state.Action,
    log=log.Log,
    metrics=state.Metrics,
    setup=rules.setup,
    legal_actions=actions.legal_actions,
    read_action=actions.read_action,
    apply=rules.apply,
    margin=rules.margin,
    redeal=redeal.redeal,
    measure=rules.measure,
    settings=mind.Settings,
    workspace=mind.Notes,
    mind=mind.Mind,
    foresight=Foresight(margin_share=0.3),
)
