"""The decisions that the expert leaves to `default`, to save time."""

from simcore.compiler.jit import inlined
from simcore.games.bakugan.records.actions import Actions
from simcore.games.bakugan.records.state import Ask, Public, Stage
from simcore.games.bakugan.records.tables import Role, Tables
from simcore.games.bakugan.rules.timing import timely_cards


@inlined
def is_routine(public: Public, actions: Actions, tables: Tables) -> bool:
    """A window in which it has no card for the moment, and that comes just before or after a better one."""
    side, stage = public.status.to_move, public.stage
    if public.ask != Ask.PRIORITY or public.attack_count or timely_cards(public, tables, side) & actions.playable:
        return False
    if public.batch_count:
        return True
    is_spare = stage == Stage.SELECTED_WINDOW or stage == Stage.END_WINDOW
    return is_spare and not tables.hints.roles[Role.BUILDING][side] & actions.playable
