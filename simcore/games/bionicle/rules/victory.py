"""K8: who has won under each reading, and who leads."""

from simcore.compiler.bits import contains, count, lowest, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.compiler.lanes import ints, minimum, only, total
from simcore.contract.status import Outcome
from simcore.games.bionicle.records.board import MAKUTA, SPIRIT
from simcore.games.bionicle.records.clauses import Aim, Clause, Pick, Selector
from simcore.games.bionicle.records.state import Ending, Public, State
from simcore.games.bionicle.records.tables import SOURCES, WARRIORS, Source, Tables, Victory
from simcore.games.bionicle.rules.roster import (
    card_of,
    cards_with_specials,
    has_specials,
    lanes_of,
    uses_left,
    warriors_in,
)

_PLENTY = 10**6
"""More revivals than can ever be needed at once, and few enough to add up."""


@inlined
def finish(public: Public, outcome: Outcome, ending: Ending) -> None:
    public.status.outcome, public.status.end = outcome, ending


@inlined
def _fallen_in(selector: Selector) -> tuple[int, int]:
    if selector.aim != Aim.FALLEN_FRIEND:
        return 0, 0
    return selector.cards, WARRIORS if selector.pick == Pick.ALL else selector.most


@inlined
def _revived_by(clause: Clause) -> tuple[int, int]:
    """The set of cards that it can bring back, and how many at one use."""
    cards, most = _fallen_in(clause.target)
    for index in range(clause.step_count):
        other_cards, more = _fallen_in(clause.steps[index].subject)
        cards, most = cards | other_cards, most + more
    return cards, most


@kernel
def _special_revivals(public: Public, tables: Tables, side: int, counted: int) -> tuple[int, int]:
    """Of the warriors not `counted` yet. Spirit's count only if they can bring back a key unit that is missed."""
    missed = tables.key_units & ~public.alive or tables.key_units
    revivers, revivals, cards = 0, 0, cards_with_specials(public, public.roster.squads[side] & ~counted)
    while cards:
        number, source = divmod(lowest(cards), SOURCES)
        cards, card = without_lowest(cards), card_of(public, tables, source, number)
        for index in range(card.first_special, card.special_end):
            clause = tables.clauses[index]
            revived, at_once = _revived_by(clause)
            if revived & missed if side == SPIRIT else revived:
                left = uses_left(public, clause, source, number) * at_once
                left = min(left, public.revivals_left[number], _PLENTY)
                revivers, revivals = revivers | (left > 0) << number, revivals + left
    return revivers, revivals


@inlined
def revivals_in_hand(public: Public, tables: Tables, side: int) -> tuple[int, int]:
    """The set of a side's warriors, living or dead, that have a revival left, and how many they have in all."""
    aiming = public.roster.aiming
    able = aiming[Source.ABILITY].revivers | aiming[Source.POWER].revivers & public.masked
    left = only(lanes_of(able, side), minimum(ints(public.revivals_left, side), _PLENTY))
    others, more = _special_revivals(public, tables, side, able) if has_specials(tables) else (0, 0)
    return warriors_in(left > 0, side) | others, total(left) + more


@inlined
def _is_lost(public: Public, tables: Tables) -> bool:
    dead = count(tables.key_units & ~public.alive)
    if not dead:
        return False
    revivers, revivals = revivals_in_hand(public, tables, SPIRIT)
    return not revivers & public.alive or dead > revivals


@inlined
def judge(public: Public, tables: Tables) -> None:
    """The test after every action."""
    victory, alive, public.is_judged = tables.options.victory, public.alive, True
    queens_alive = contains(alive, tables.queens)
    whole = not tables.key_units & ~alive
    if victory == Victory.LEADERS:
        if not tables.key_units & alive:
            _spirit_falls(public, queens_alive, Ending.KEY_UNITS_DEAD)
        elif not queens_alive:
            finish(public, Outcome.FIRST_SIDE_WINS, Ending.QUEENS_DEAD)
    elif victory == Victory.LAST_STANDING:
        if whole and not public.roster.squads[MAKUTA] & alive:
            finish(public, Outcome.FIRST_SIDE_WINS, Ending.MAKUTA_WIPED_OUT)
        elif not public.roster.squads[SPIRIT] & alive or (not queens_alive and _is_lost(public, tables)):
            _spirit_falls(public, queens_alive, Ending.SPIRIT_WIPED_OUT)
    elif whole and not queens_alive:
        finish(public, Outcome.FIRST_SIDE_WINS, Ending.QUEENS_DEAD)
    elif victory == Victory.SUDDEN_DEATH and _is_lost(public, tables):
        _spirit_falls(public, queens_alive, Ending.SPIRIT_LOST)


@inlined
def _spirit_falls(public: Public, queens_alive: bool, ending: Ending) -> None:
    """K8.2: without the queens, Makuta gets only a draw."""
    if queens_alive:
        finish(public, Outcome.SECOND_SIDE_WINS, ending)
    else:
        finish(public, Outcome.DRAW, Ending.BOTH_FALLEN)


@inlined
def judge_turn(public: Public, tables: Tables) -> None:
    """The tests at the end of a turn: `one-turn`, and then K8.4."""
    options, status = tables.options, public.status
    if options.victory == Victory.ONE_TURN and status.to_move == SPIRIT and tables.key_units & ~public.alive:
        _spirit_falls(public, contains(public.alive, tables.queens), Ending.NOT_WHOLE)
    elif status.turn >= options.turn_limit:
        finish(public, Outcome.TIMEOUT, Ending.TURN_LIMIT)
    elif status.turn - public.last_wound_turn >= options.quiet_limit:
        finish(public, Outcome.TIMEOUT, Ending.QUIET_LIMIT)


@kernel
def _share_of_life(public: Public, warriors: int) -> float:
    left, full = 0, 0
    while warriors:
        left += public.life_left[lowest(warriors)]
        full += public.roster.life[lowest(warriors)]
        warriors = without_lowest(warriors)
    return left / full


@kernel
def margin(state: State, tables: Tables) -> float:
    """Spirit's share of its life less Makuta's: half by whole squads, half by key units and queens."""
    public = state.public
    squads = _share_of_life(public, public.roster.squads[SPIRIT])
    squads -= _share_of_life(public, public.roster.squads[MAKUTA])
    leaders = _share_of_life(public, tables.key_units) - _share_of_life(public, 1 << tables.queens)
    return (squads + leaders) / 2
