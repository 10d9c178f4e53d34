"""Bakugan's side of the compiled contract."""

from simcore.contract.kernel import Assembly, Kernel, RolloutSettings
from simcore.games.bakugan.cards.assembly import assemble
from simcore.games.bakugan.policy import choose, policy_state, settings
from simcore.games.bakugan.records import drafts, log, metrics, state, tables
from simcore.games.bakugan.records.actions import Action, Actions
from simcore.games.bakugan.rules import actions, flow, redeal

KERNEL = Kernel(
    name="bakugan",
    state=state.State,
    tables=tables.Tables,
    actions=Actions,
    action=Action,
    log=log.Log,
    metrics=metrics.Metrics,
    setup=flow.setup,
    legal_actions=actions.legal_actions,
    read_action=actions.read_action,
    apply=flow.apply,
    margin=flow.margin,
    redeal=redeal.redeal,
    measure=flow.measure,
    settings=settings.Settings,
    workspace=policy_state.Workspace,
    policy_state=policy_state.PolicyState,
    assembly=Assembly(drafts.LibraryCard, drafts.LibraryStep, drafts.Draft, assemble),
    predictable_policy=choose.choose,
    stacks=("batch", "waiting", "frames", "attacks", "delayed"),
    memory="remembered",
    rollouts=RolloutSettings(margin_share=0.3),
)
