"""The steps that move cores."""

from simcore.compiler.bits import lowest, only_lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.contract.status import NOBODY
from simcore.games.bakugan.records.log import EventKind, Log, note
from simcore.games.bakugan.records.state import CORES, TEAM_SHIFT, UNBEGUN, Ask, Item, Public, State
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import EVERY, Op
from simcore.games.bakugan.rules.reading import ask, is_open, team_of
from simcore.games.bakugan.rules.rolling import attach, detach, turn_core_up
from simcore.games.bakugan.rules.steps.targets import targets_of


@inlined
def _opposing(public: Public, bakugan: int) -> int:
    return public.players[1 - (bakugan >> TEAM_SHIFT)].active


@kernel
def takeable_cores(public: Public, tables: Tables, step: Step, item: Item) -> int:
    """The set of places whose cores the step could take next."""
    places, targets = 0, 0 if step.op == Op.PEEK else targets_of(public, tables, step, item)
    if step.op == Op.PEEK or (step.op == Op.ATTACH and targets and is_open(public, lowest(targets))):
        for place in range(CORES):
            places |= ((step.cores >> tables.cores[place].type) & 1) << place
        return places & public.field
    if step.op == Op.ATTACH or not targets:
        return 0
    own = public.held[lowest(targets)]
    if step.op == Op.DETACH:
        return own
    theirs = public.held[_opposing(public, lowest(targets))]
    return theirs if item.last_core != NOBODY else own * (theirs != 0)


@kernel
def _exchange(state: State, bakugan: int, own: int, theirs: int, log: Log) -> None:
    opposing, places = _opposing(state.public, bakugan), own | theirs
    detach(state.public, bakugan, own, log)
    detach(state.public, opposing, theirs, log)
    while places:
        attach(state, bakugan if theirs & only_lowest(places) else opposing, lowest(places), log)
        places = without_lowest(places)


@kernel
def take_core(state: State, tables: Tables, step: Step, item: Item, place: int, log: Log) -> None:
    if step.op == Op.SWAP and item.last_core == NOBODY:
        item.last_core = place
        return
    item.left, item.taken = item.left - 1, item.taken + 1
    if step.op == Op.PEEK:
        note(log, EventKind.PEEK, item.actor, NOBODY, 0, turn_core_up(state, place))
        return
    bakugan = lowest(targets_of(state.public, tables, step, item))
    if step.op == Op.ATTACH:
        attach(state, bakugan, place, log)
    elif step.op == Op.DETACH:
        detach(state.public, bakugan, 1 << place, log)
    else:
        _exchange(state, bakugan, 1 << item.last_core, 1 << place, log)
        item.last_core = NOBODY


@inlined
def _move_all(state: State, tables: Tables, step: Step, item: Item, log: Log) -> bool:
    public, moved = state.public, False
    if step.op == Op.DETACH:
        enemies = team_of(1 - item.side)
        while enemies:
            moved = moved or public.held[lowest(enemies)] != 0
            detach(public, lowest(enemies), public.held[lowest(enemies)], log)
            enemies = without_lowest(enemies)
    elif takeable_cores(public, tables, step, item):
        bakugan, moved = lowest(targets_of(public, tables, step, item)), True
        _exchange(state, bakugan, public.held[bakugan], public.held[_opposing(public, bakugan)], log)
    return moved


@kernel
def run_core_step(state: State, tables: Tables, step: Step, item: Item, log: Log) -> bool:
    """Returns whether the step is over. If not, it has asked for a core."""
    if step.amount == EVERY and (step.op == Op.DETACH or step.op == Op.SWAP):
        item.done = _move_all(state, tables, step, item, log)
        return True
    if item.left == UNBEGUN:
        item.left, item.taken = step.amount, 0
    if item.left and takeable_cores(state.public, tables, step, item):
        ask(state.public, Ask.CORE, item.actor)
        return False
    item.done, item.left = item.taken > 0, UNBEGUN
    return True
