"""Pig's side of the compiled contract."""

from simcore.contract.kernel import Kernel, Lanes
from simcore.games.pig import lanes, policies, rules, state

KERNEL = Kernel(
    name="pig",
    state=state.State,
    tables=state.Tables,
    actions=state.Actions,
    action=state.Action,
    log=state.Log,
    metrics=state.Metrics,
    setup=rules.setup,
    legal_actions=rules.legal_actions,
    read_action=rules.read_action,
    apply=rules.apply,
    margin=rules.margin,
    redeal=rules.redeal,
    measure=rules.measure,
    settings=policies.Settings,
    workspace=policies.Workspace,
    policy_state=policies.PolicyState,
    lanes=Lanes(lanes.Games, lanes.play_out),
)
