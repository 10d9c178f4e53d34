"""What each action would do at once, in a game without secrets. It is tried on a copy, with dice of its own.

A network is slow to find a line such as "my score and my stake make 100" among plain numbers. The rules know it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from simcore.compiler.jit import inlined, specialise
from simcore.contract.features import SIZE_BITS, Features, FeatureSet, flag, kinds, signed
from simcore.contract.kernel import Kernel
from simcore.contract.records import Array, Float, Int64, Record, record_type
from simcore.contract.status import Outcome
from simcore.players.learned.noting import note, note_kind, note_signed
from simcore.runtime.streams import below

Public: TypeAlias = Any
Private: TypeAlias = Any
Actions: TypeAlias = Any
Tables: TypeAlias = Any
PolicyState: TypeAlias = Any
Notes: TypeAlias = Any

redeal: Callable[..., None]
read_action: Callable[..., None]
apply: Callable[..., None]
margin: Callable[..., float]
SHIFT: int
"""Of the groups, past the rows of the game's numbers."""

_MOST_ACTIONS = 32
"""A decision with more is judged by its numbers alone."""
_STEPS = 32
"""In a margin of 1."""
_LUCKS = 2**31 - 1


class Previewed(FeatureSet):
    LEAD = signed(_STEPS)
    BEST_LEAD_AFTER = signed(_STEPS)
    CAN_WIN = flag()
    GAIN = signed(_STEPS)
    OUTCOME = kinds(len(Outcome))


class Previews(Record):
    count: Int64
    gains: Annotated[Array[Float], _MOST_ACTIONS]
    """In the margin, for the side that decides."""
    outcomes: Annotated[Array[Int64], _MOST_ACTIONS]


@inlined
def _in_steps(lead: float) -> int:
    return int(max(-2.0, min(2.0, lead)) * _STEPS)


def preview_actions(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
) -> None:
    side, previews, state = public.status.to_move, notes.previews, notes.state
    luck, lead, best, can_win = below(policy_state.dice, _LUCKS), 0.0, -1.0, False
    previews.count = actions.count if actions.count <= _MOST_ACTIONS else 0
    for index in range(previews.count):
        redeal(public, private, side, tables, luck, state)
        if index == 0:
            lead = (1 - 2 * side) * margin(state, tables)
        read_action(actions, index, notes.action)
        apply(state, tables, notes.action, notes.log)
        after, outcome = (1 - 2 * side) * margin(state, tables), state.public.status.outcome
        previews.gains[index], previews.outcomes[index] = after - lead, outcome
        best, can_win = max(best, after), can_win or outcome == Outcome.FIRST_SIDE_WINS + side
    if previews.count:
        note_signed(features, SHIFT + Previewed.LEAD, _in_steps(lead))
        note_signed(features, SHIFT + Previewed.BEST_LEAD_AFTER, _in_steps(best))
        note(features, SHIFT + Previewed.CAN_WIN, can_win)


def note_preview(notes: Notes, index: int, features: Features) -> None:
    if notes.previews.count:
        note_signed(features, SHIFT + Previewed.GAIN, _in_steps(notes.previews.gains[index]))
        note_kind(features, SHIFT + Previewed.OUTCOME, notes.previews.outcomes[index])


def preview_nothing(
    public: Public,
    private: Private,
    actions: Actions,
    tables: Tables,
    policy_state: PolicyState,
    notes: Notes,
    features: Features,
) -> None:
    return


def previewing_names(game: Kernel, first_row: int, has_secrets: bool) -> dict[str, Any]:
    """`Notes`, `preview_actions` and `note_preview`, for a describer's templates."""
    notes = record_type("Notes", action=game.action, previews=Previews, state=game.state, log=game.log)
    names = game.names() | {"Notes": notes, "SHIFT": first_row << SIZE_BITS}
    return {
        "Notes": notes,
        "preview_actions": specialise(preview_nothing if has_secrets else preview_actions, game.name, names),
        "note_preview": specialise(note_preview, game.name, names, inline=True),
    }
