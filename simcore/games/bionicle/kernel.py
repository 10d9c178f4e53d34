"""BionicleCards' side of the compiled contract."""

from simcore.contract.kernel import Assembly, Kernel, RolloutSettings
from simcore.games.bionicle.cards.assembly import assemble
from simcore.games.bionicle.policy import policy_state, settings
from simcore.games.bionicle.records import clauses, drafts, state, tables
from simcore.games.bionicle.rules import actions, flow, redeal, victory

KERNEL = Kernel(
    name="bionicle",
    state=state.State,
    tables=tables.Tables,
    actions=state.Actions,
    action=state.Action,
    log=state.Log,
    metrics=state.Metrics,
    setup=flow.setup,
    legal_actions=actions.legal_actions,
    read_action=actions.read_action,
    apply=flow.apply,
    margin=victory.margin,
    redeal=redeal.redeal,
    measure=flow.measure,
    settings=settings.Weights,
    workspace=policy_state.Workspace,
    policy_state=policy_state.PolicyState,
    assembly=Assembly(drafts.LibraryCard, clauses.Clause, drafts.Draft, assemble),
    forget=policy_state.forget,
    key_size=redeal.key_size,
    rollouts=RolloutSettings(turns=6, margin_share=0.3),
)
