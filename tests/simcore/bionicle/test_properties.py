"""Whole games under all rule options, on the shipped cards and on made-up ones."""

from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.files.assignments import as_strings
from analysis.files.changes import read_rules
from simcore.contract.status import Outcome
from simcore.contract.values import Choice
from simcore.errors import InputError
from simcore.games.bionicle.cards.notation import compile_effect
from simcore.games.bionicle.kernel import KERNEL
from simcore.games.bionicle.records.state import Act, Ending, Mark, Phase
from simcore.runtime.game_runner import GameRunner
from tests.simcore.bionicle.field import GAME
from tests.simcore.bionicle.referee import Referee, members
from tests.support import match_of

SPIRIT_SQUADS = ("toa-and-turaga", "toa-strike", "village-militia")
MAKUTA_SQUADS = ("brotherhood", "bohrok-swarm", "rahi-stampede")
WARRIORS = ("toa", "turaga", "matoran", "bohrok", "rahi", "queens")
MASKS = ("great-kanohi", "noble-kanohi", "krana", "infected-kanohi")

RULES = st.fixed_dictionaries(
    {
        **{
            option.name: st.sampled_from(option.kind.words)
            for option in GAME.options
            if isinstance(option.kind, Choice)
        },
        "revivals": st.sampled_from(["unlimited", 0, 1, 3]),
        "turn_limit": st.sampled_from([30, 3]),
        "quiet_limit": st.sampled_from([60, 2]),
        "action_die": st.sampled_from([6, 1, 9]),
        "block_from": st.sampled_from([4, 1, 7]),
    }
)


def is_effect(text):
    try:
        compile_effect(text)
    except InputError:
        return False
    return True


def words(text):
    return st.sampled_from(text.split("|"))


STEP = st.builds(
    "{}{}".format,
    words("|||self "),
    words(
        "wound 2|wound 999|wound 3 blockable|heal 2|close|lock|open|swap|strike +2|strike -3 lasting|move +2|move -9"
        "|armour +1 lasting|armour -2|block +9|block -1"
    ),
)
OPENING = st.one_of(
    st.builds("{}: {}".format, words("self|friend|enemy within 2|other|other within 1"), STEP),
    st.builds("{}: {}".format, words("all friends within 1|all enemies within 3|all others within 1"), STEP),
    words("empty cell within 4: jump|hidden enemy: look|all hidden enemies within 3: look|fallen friend: revive 1"),
)
EFFECT = st.builds(
    lambda opening, steps, always: ", ".join([opening, *steps]) + always,
    OPENING,
    st.lists(STEP, max_size=2),
    words("||; always: armour +1|; always: move +4, strike -5"),
).filter(is_effect)
CHANGES = st.lists(
    st.one_of(
        st.builds("{}.effect={}".format, st.sampled_from(WARRIORS + MASKS), EFFECT),
        st.builds(
            "{}.{}".format, st.sampled_from(WARRIORS), words("life=1|life=999|strike=0|strike=999|move=0|move=999")
        ),
    ),
    max_size=8,
)


def check_position(referee):
    public, tables = referee.public, referee.tables
    on_field = [*referee.standing.values(), *referee.hidden.values()]
    assert sorted(on_field) == sorted(referee.alive)
    assert set(referee.hidden.values()) == members(public.unrevealed)
    assert not set(referee.standing) & set(referee.hidden)
    assert referee.marks[Mark.LOCKED] <= referee.marks[Mark.CLOSED] <= set(referee.standing)
    assert referee.marks[Mark.WOUNDED] == {
        c for c, n in referee.standing.items() if public.life_left[n] < tables.life[n]
    }
    assert members(public.masked) <= referee.alive
    assert 0 <= public.points <= referee.rules["action_die"] and public.status.turn <= referee.rules["turn_limit"]
    for side in (0, 1):
        squad, own = members(tables.squads[side]), {c: n for c, n in referee.standing.items() if n // 16 == side}
        assert members(public.face_up[side]) == set(own)
        assert all(public.spot[number] == 1 << cell for cell, number in own.items())
        assert all((0 < public.life_left[n] <= tables.life[n]) == (n in referee.alive) for n in squad)
        assert public.tally[side].deaths - public.tally[side].revivals == len(squad - referee.alive)
        assert all(public.revivals_left[number] >= 0 for number in squad)
        if public.face_down[1 - side]:
            assert own and int(tables.queens) in referee.alive
            assert all(cell // 15 == side for cell in own)


def offered(state, tables):
    actions, action, found = KERNEL.actions.new(), KERNEL.action.new(), []
    KERNEL.legal_actions(state, tables, actions)
    for index in range(actions.count):
        KERNEL.read_action(actions, index, action)
        found.append((Act(action.kind), int(action.warrior), int(action.target)))
    return found


@settings(max_examples=60)
@given(
    st.tuples(st.sampled_from(SPIRIT_SQUADS), st.sampled_from(MAKUTA_SQUADS)),
    RULES,
    CHANGES,
    st.lists(words("default|random"), min_size=2, max_size=2),
    st.integers(0, 2**63 - 1),
)
def test_every_position_of_a_game_agrees_with_the_referee(squads, rule, changes, policies, seed):
    lists = ("toa-and-turaga", squads[1]) if rule["key_units"] == "all" else squads
    match = match_of("bionicle", lists, seed, policies, rule, changes=changes)
    tables, rules = match.packed.tables, read_rules(GAME, as_strings(rule))
    for step, (_, state) in enumerate(GameRunner(match).steps(0)):
        status = state.public.status
        if state.public.phase != Phase.ACTING:
            continue
        referee = Referee(state, tables, rules)
        check_position(referee)
        at_turn_s_end = status.outcome == Outcome.TIMEOUT or (
            rules["victory"] == "one-turn" and not state.public.points
        )
        allowed = (status.outcome, Outcome.PLAYING) if at_turn_s_end else (status.outcome,)
        assert referee.outcome_after_an_action() in allowed
        if status.outcome == Outcome.PLAYING and step % 3 == 0:
            end_turn, *acts = offered(state, tables)
            assert end_turn[0] == Act.END_TURN and sorted(acts) == sorted(referee.legal())
    assert status.outcome != Outcome.PLAYING


@settings(max_examples=100)
@given(RULES, CHANGES, words("default|random"))
def test_many_games_end_in_a_way_that_their_reading_allows(rule, changes, policy):
    ends = {
        "sudden-death": {Ending.QUEENS_DEAD, Ending.SPIRIT_LOST},
        "last-standing": {Ending.MAKUTA_WIPED_OUT, Ending.SPIRIT_WIPED_OUT},
        "leaders": {Ending.QUEENS_DEAD, Ending.KEY_UNITS_DEAD},
        "one-turn": {Ending.QUEENS_DEAD, Ending.NOT_WHOLE},
    }[rule["victory"]] | {Ending.BOTH_FALLEN, Ending.TURN_LIMIT, Ending.QUIET_LIMIT}
    rows = GameRunner(match_of("bionicle", policy=policy, rule=rule, changes=changes)).play(range(100))
    metrics = rows["metrics"]
    assert set(rows["summary"]["status"]["end"]) <= ends
    assert (metrics["survivors"] == 15 - metrics["deaths"] + metrics["revivals"]).all()
