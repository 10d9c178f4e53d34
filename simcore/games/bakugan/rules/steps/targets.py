"""Whom a resolving step works on."""

from simcore.compiler.jit import inlined
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.state import Item, Public
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.rules.counters import subject_of
from simcore.games.bakugan.rules.selections import selectable
from simcore.games.bakugan.rules.standing import named_bakugan


@inlined
def targets_of(public: Public, tables: Tables, step: Step, item: Item) -> int:
    """A set of Bakugan, or of sides. A selection that no longer fits the wording is left out."""
    if not step.selects:
        return named_bakugan(public, tables, step, item.side, item.card, subject_of(public, item))
    chosen = item.chosen[step.slot]
    return 1 << chosen & selectable(public, tables, step, item.side, NOBODY) if chosen >= 0 else 0
