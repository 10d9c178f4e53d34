"""The windows in which the `default` policy thinks of playing each card."""

from simcore.compiler.jit import inlined
from simcore.games.bakugan.records.state import Public, Stage
from simcore.games.bakugan.records.tables import Role, Tables


@inlined
def _with_role(tables: Tables, role: Role, side: int) -> int:
    return tables.hints.roles[role][side]


@inlined
def timely_cards(public: Public, tables: Tables, side: int) -> int:
    """The cards that this window is the time for."""
    stage = public.stage
    if public.batch_count:
        item = public.batch[public.batch_count - 1]
        return _with_role(tables, Role.NEGATING, side) * (item.holds_card and item.side != side)
    if stage == Stage.POWER_WINDOW:
        return (
            _with_role(tables, Role.BRAWL, side) | _with_role(tables, Role.DAMAGE_BRAWL, side) * public.turn.by_damage
        )
    if stage == Stage.VICTOR_WINDOW and public.turn.victor == side:
        return _with_role(tables, Role.OFFENCE, side) | _with_role(tables, Role.BUILDING, side)
    if stage == Stage.VICTOR_WINDOW:
        return _with_role(tables, Role.DEFENCE, side)
    if stage == Stage.SELECTED_WINDOW:
        return _with_role(tables, Role.EARLY, side)
    return _with_role(tables, Role.BUILDING, side) * (stage == Stage.END_WINDOW)
