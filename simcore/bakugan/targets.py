"""Whom a resolving step works on."""

from simcore.bakugan.counters import subject_of
from simcore.bakugan.selections import selectable
from simcore.bakugan.standing import named_bakugan
from simcore.bakugan.state import Item, Public
from simcore.bakugan.tables import Step, Tables
from simcore.bakugan.terms import Who
from simcore.jit import inlined
from simcore.status import NOBODY


@inlined
def targets_of(public: Public, tables: Tables, step: Step, item: Item) -> int:
    """A set of Bakugan, or of sides. A selection that no longer fits the wording is left out."""
    if step.who < Who.GAINER:
        return named_bakugan(public, tables, step, item.side, item.card, subject_of(public, item))
    chosen = item.chosen[step.slot]
    return 1 << chosen & selectable(public, tables, step, item.side, NOBODY) if chosen >= 0 else 0
