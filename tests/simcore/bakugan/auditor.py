"""Plays games in a compiled loop that counts every card and core after every action."""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from simcore.compiler.bits import count
from simcore.compiler.jit import kernel
from simcore.contract.records import Array, Int64, Record
from simcore.contract.status import Outcome
from simcore.games.bakugan.kernel import KERNEL
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.records.actions import Action, Actions
from simcore.games.bakugan.records.log import Log
from simcore.games.bakugan.records.state import Private, Public, State
from simcore.games.bakugan.records.tables import Tables
from simcore.runtime.streams import derive, open_stream


class Audit(Record):
    state: State
    opening: State
    actions: Actions
    action: Action
    log: Log
    policy_states: Annotated[Array[PolicyState], 2]
    played: Annotated[Array[Int64], 2]
    timeouts: Int64


@kernel
def count_cards(state: State, tables: Tables, side: int) -> None:
    public, player, private = state.public, state.public.players[side], state.private[side]
    discards, energy = player.discards | private.face_down_discards, private.energy | state.hidden.unseen_energy[side]
    lent = public.players[1 - side].foreign_energy
    seen = private.hand | discards | energy | lent | player.heroes | player.evos
    number = player.hand_count + player.discard_count + player.deck_count + count(player.heroes) + count(player.evos)
    number += player.energy - count(player.foreign_energy) + count(lent)
    for place in range(player.deck_count):
        seen |= 1 << state.hidden.decks[side][place] - 64 * side
    for place in range(public.batch_count + public.frame_count):
        item = public.batch[place] if place < public.batch_count else public.frames[place - public.batch_count]
        if item.holds_card and item.card // 64 == side:
            seen, number = seen | 1 << item.card % 64, number + 1
    assert seen == tables.decks[side] and number == count(seen), "a card is lost, or is in two places"
    assert count(private.hand) == player.hand_count and count(discards) == player.discard_count, "a count is wrong"
    assert 0 <= player.charged <= player.energy == count(energy) + count(player.foreign_energy), "Energy is wrong"
    assert not player.shown & ~private.hand and not player.stolen & ~player.heroes, "a mark outlasts its card"


@kernel
def count_cores(state: State) -> None:
    public, seen, number, cores = state.public, state.public.field, count(state.public.field), 0
    for bakugan in range(8):
        seen, number = seen | public.held[bakugan], number + count(public.held[bakugan])
        assert (public.open >> bakugan) & 1 or not public.held[bakugan], "a closed Bakugan holds a core"
    for place in range(12):
        cores |= 1 << state.private[place // 6].cores[place % 6]
    assert seen == cores == 2**12 - 1 and number == 12, "a core is lost, or is in two places"


@kernel
def _audit(
    audit: Audit,
    tables: Tables,
    seed: int,
    games: int,
    setup: Callable[[State, Tables, int, Log], None],
    legal_actions: Callable[[State, Tables, Actions], None],
    read_action: Callable[[Actions, int, Action], None],
    apply: Callable[[State, Tables, Action, Log], None],
    first: Callable[[Public, Private, Actions, Tables, PolicyState], int],
    second: Callable[[Public, Private, Actions, Tables, PolicyState], int],
) -> None:
    state, status, actions = audit.state, audit.state.public.status, audit.actions
    for game in range(games):
        audit.state = audit.opening
        for side in range(2):
            open_stream(audit.policy_states[side].dice, derive(seed, game), -1 - side, 0)
        setup(state, tables, derive(seed, game), audit.log)
        while status.outcome == Outcome.PLAYING:
            legal_actions(state, tables, actions)
            side, choice = status.to_move, 0
            if actions.count > 1:
                policy = second if side else first
                choice = policy(state.public, state.private[side], actions, tables, audit.policy_states[side])
            assert 0 <= choice < actions.count, "no legal action was chosen"
            read_action(actions, choice, audit.action)
            apply(state, tables, audit.action, audit.log)
            count_cards(state, tables, 0)
            count_cards(state, tables, 1)
            count_cores(state)
        audit.timeouts += status.outcome == Outcome.TIMEOUT
        for side in range(2):
            audit.played[side] |= state.private[side].uses.played


def audited(match, games):
    audit = Audit.new()
    audit.opening = match.packed.opening
    for side, policy in enumerate(match.policies):
        audit.policy_states[side].settings = policy.settings
    kernels = (
        KERNEL.setup,
        KERNEL.legal_actions,
        KERNEL.read_action,
        KERNEL.apply,
        *(p.choose for p in match.policies),
    )
    _audit(audit, match.packed.tables, match.seed, np.int64(games), *(each.entry_point for each in kernels))
    return audit
