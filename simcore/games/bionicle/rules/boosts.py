"""K6.5: changes to a warrior's stats, and their ends."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.errors import KernelError
from simcore.games.bionicle.records.clauses import BASIC_STATS, Stat, Step, Timing
from simcore.games.bionicle.records.state import MOST_TIMERS, Public
from simcore.games.bionicle.records.tables import Tables

_LARGEST_STAT = 10**9
_TURNS_A_ROUND = 2
_NEVER = 2**31 - 1


@kernel
def _set_timer(public: Public, number: int, step: Step, stat: int, amount: int) -> None:
    """One timer serves all the warriors that a step changed, or all the like changes of one warrior."""
    ends = _NEVER if step.lasting else public.status.turn + _TURNS_A_ROUND * step.rounds
    timers, free = public.specials.timers, MOST_TIMERS
    for index in range(MOST_TIMERS):
        timer = timers[index]
        is_alike = timer.stat == stat and timer.ends == ends and timer.until == step.until
        if not timer.warriors:
            free = min(free, index)
        elif is_alike and timer.warriors == 1 << number:
            timer.amount += amount
            return
        elif is_alike and timer.amount == amount and not contains(timer.warriors, number):
            timer.warriors |= 1 << number
            return
    if free == MOST_TIMERS:
        public.specials.is_endless = True
        return
    timer = timers[free]
    timer.warriors, timer.stat, timer.amount, timer.ends, timer.until = 1 << number, stat, amount, ends, step.until


@inlined
def boost(public: Public, number: int, step: Step, stat: int, amount: int) -> None:
    """For as long as the step says."""
    side, before = public.status.to_move, public.stats[stat][number]
    public.stats[stat][number] = max(before, amount) if stat == Stat.SHIELD or stat == Stat.DODGE else before + amount
    if abs(public.stats[stat][number]) > _LARGEST_STAT:
        raise KernelError("lasting boosts have grown too large for the kernel's integers")
    if step.until or (not step.lasting and (stat >= BASIC_STATS or step.rounds > 1)):
        _set_timer(public, number, step, stat, amount)
    elif not step.lasting:
        public.boosts[side, stat][number] += amount
        public.boosted_by[side] |= 1 << number


@inlined
def end_boosts(public: Public, side: int) -> None:
    while public.boosted_by[side]:
        number = lowest(public.boosted_by[side])
        public.boosted_by[side] = without_lowest(public.boosted_by[side])
        for stat in range(BASIC_STATS):
            public.stats[stat][number] -= public.boosts[side, stat][number]
            public.boosts[side, stat][number] = 0


@kernel
def end_timers(public: Public) -> None:
    for index in range(MOST_TIMERS):
        timer = public.specials.timers[index]
        while timer.warriors and timer.ends <= public.status.turn:
            public.stats[timer.stat][lowest(timer.warriors)] -= timer.amount
            timer.warriors = without_lowest(timer.warriors)


@kernel
def end_changes_until(public: Public, tables: Tables, timing: Timing, number: int) -> None:
    """This has just happened to the warrior."""
    for index in range(MOST_TIMERS if contains(tables.untils, timing) else 0):
        timer = public.specials.timers[index]
        if timer.until == timing and contains(timer.warriors, number):
            public.stats[timer.stat][number] -= timer.amount
            timer.warriors &= ~(1 << number)


@kernel
def clear_stats(public: Public, number: int, stats: int) -> None:
    """Takes back what steps did to a set of stats. What an aura gives stays."""
    for index in range(MOST_TIMERS):
        timer = public.specials.timers[index]
        if timer.warriors and contains(stats, timer.stat):
            timer.warriors &= ~(1 << number)
    while stats:
        stat, stats = lowest(stats), without_lowest(stats)
        public.stats[stat][number] = public.specials.passives[stat][number]
