"""What 'always' gives while it depends on the position: auras, traits and conditions."""

from simcore.compiler.bits import contains, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import NO_LANES, ints, ints_in, store
from simcore.contract.status import NOBODY
from simcore.games.bionicle.records.board import FIELD
from simcore.games.bionicle.records.clauses import Aim, Clause, Stat, Step, Timing
from simcore.games.bionicle.records.state import Public
from simcore.games.bionicle.records.tables import SOURCES, Tables
from simcore.games.bionicle.rules.roster import card_of, cards_with_specials, cell_of, occupants, place_of
from simcore.games.bionicle.rules.selection import Parties, aimed_at, amount_of, members_of, parties_of, passing


@kernel
def _covered(public: Public, clause: Clause, step: Step, user: int) -> tuple[int, Parties]:
    """The warriors that one step of a passive clause applies to now."""
    parties = parties_of(user, cell_of(public, user), NOBODY, NOBODY, 0, 0)
    if not passing(public, clause.condition, parties, 1 << user):
        return 0, parties
    parties = aimed_at(parties, clause.target, members_of(public, clause.target, parties))
    subjects = parties.targets if step.subject.aim == Aim.NOTHING else members_of(public, step.subject, parties)
    return passing(public, step.condition, parties, subjects), parties


@inlined
def _add_to_stats(public: Public, sign: int) -> None:
    specials, stats = public.specials, public.specials.passive_stats
    while stats:
        stat, stats = lowest(stats), without_lowest(stats)
        for side in range(2):
            store(public.stats[stat], side, ints(public.stats[stat], side) + ints(specials.passives[stat], side) * sign)
            if sign < 0:
                store(specials.passives[stat], side, ints_in(NO_LANES, 0))


@kernel
def _note_passive(public: Public, clause: Clause, user: int) -> None:
    for index in range(clause.step_count):
        step = clause.steps[index]
        if not step.against.least:
            subjects, parties = _covered(public, clause, step, user)
            public.specials.passive_stats |= 1 << step.stat
            while subjects:
                number, subjects = lowest(subjects), without_lowest(subjects)
                public.specials.passives[step.stat][number] += amount_of(public, step, parties, number, 0)


@kernel
def refresh_passives(public: Public, tables: Tables) -> None:
    """Every condition is judged without the others' gifts, so their order cannot matter."""
    if not contains(tables.timings, Timing.ALWAYS):
        return
    _add_to_stats(public, -1)
    cards = cards_with_specials(public, occupants(public, FIELD))
    while cards:
        user, source = divmod(lowest(cards), SOURCES)
        cards, card = without_lowest(cards), card_of(public, tables, source, user)
        for index in range(card.first_special, card.special_end):
            if tables.clauses[index].timing == Timing.ALWAYS:
                _note_passive(public, tables.clauses[index], user)
    _add_to_stats(public, 1)


@kernel
def stat_against(public: Public, tables: Tables, stat: Stat, number: int, other: int) -> int:
    """A warrior's stat in a blow between it and `other`."""
    value, holder = int(public.stats[stat][number]), parties_of(number, place_of(public, number), NOBODY, NOBODY, 0, 0)
    cards = cards_with_specials(public, occupants(public, FIELD)) if contains(tables.stats_against, stat) else 0
    while cards:
        user, source = divmod(lowest(cards), SOURCES)
        cards, card = without_lowest(cards), card_of(public, tables, source, user)
        for index in range(card.first_special, card.special_end):
            clause = tables.clauses[index]
            for place in range(clause.step_count):
                step = clause.steps[place]
                if step.against.least and step.stat == stat and passing(public, step.against, holder, 1 << other):
                    subjects, parties = _covered(public, clause, step, user)
                    value += amount_of(public, step, parties, number, 0) if contains(subjects, number) else 0
    return value
