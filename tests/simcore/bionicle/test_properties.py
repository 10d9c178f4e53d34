"""Whole games under all rule options, on the shipped cards and on made-up ones."""

import random

import pytest

from simcore.contract.records import copy_of
from simcore.contract.status import NOBODY, Outcome
from simcore.contract.values import Choice
from simcore.games.bionicle.cards.packing import numbered
from simcore.games.bionicle.kernel import KERNEL
from simcore.games.bionicle.records.clauses import Stat
from simcore.games.bionicle.records.state import PLAIN_SIZE, Act, Ending, Mark, Phase
from simcore.runtime.game_runner import GameRunner
from simcore.runtime.streams import POLICY_PURPOSE, open_stream
from tests.simcore.bionicle.field import GAME
from tests.simcore.bionicle.made_up import made_up_effect
from tests.simcore.bionicle.referee.game import END_TURN, Referee
from tests.support import match_of, policy_of, setup_of

pytestmark = pytest.mark.filterwarnings("ignore::simcore.errors.InputWarning")

SPIRIT_SQUADS = ("toa-and-turaga", "toa-strike", "village-militia")
MAKUTA_SQUADS = ("brotherhood", "bohrok-swarm", "rahi-stampede")
SUMMONS = {
    **dict.fromkeys(("toa", "turaga", "matoran", "Tahu", "Vakama", "great-kanohi", "noble-kanohi"), "matoran"),
    **dict.fromkeys(("bohrok", "rahi", "queens", "Tahnok", "Muaka", "krana", "infected-kanohi"), "bohrok"),
}
NUMBERS = {
    "revivals": ["unlimited", "unlimited", 0, 1, 3],
    "turn_limit": [24, 24, 24, 3],
    "quiet_limit": [60, 60, 60, 2],
    "action_die": [6, 6, 1, 9],
    "block_from": [4, 4, 1, 7],
}
ODD_VALUES = ("life=1", "life=999", "strike=0", "strike=999", "move=0", "move=999")


def made_up_match(seed):
    """The lists, rules and changes. One in five keeps the shipped effects."""
    dice = random.Random(seed)
    choices = {option.name: option.kind.words for option in GAME.options if isinstance(option.kind, Choice)}
    rule = {name: dice.choice(values) for name, values in (choices | NUMBERS).items() if name != "mask_choice"}
    lists = ("toa-and-turaga" if rule["key_units"] == "all" else dice.choice(SPIRIT_SQUADS), dice.choice(MAKUTA_SQUADS))
    changed = dice.sample(list(SUMMONS), 8) if seed % 5 else []
    changes = [f"{cards}.effect={made_up_effect(dice, SUMMONS[cards])}" for cards in changed]
    changes += [f"{cards}.{dice.choice(ODD_VALUES)}" for cards in dice.sample(("toa", "rahi", "queens"), seed % 2)]
    return lists, rule, changes


def made_up_games(seed):
    lists, rule, changes = made_up_match(seed)
    return match_of("bionicle", lists, seed, ("default", "random")[seed % 2], rule, changes=changes)


def members(bits):
    return {index for index in range(32) if int(bits) >> index & 1}


def kernel_s_account(public):
    def of(number):
        cell = int(public.spot[number]).bit_length() - 1
        marks = [bool(public.marks[mark] & public.spot[number]) for mark in Mark]
        mask = int(public.roster.card[1, number]) if public.masked >> number & 1 else None
        stats = {stat.name: value for stat, value in zip(Stat, public.stats[:, number].tolist(), strict=True) if value}
        assert cell < 0 or (public.occupant[cell] == number and public.face_up[number // 16] >> cell & 1)
        return cell, int(public.life_left[number]), marks, mask, stats

    dropped = {mask: cell for mask, cell in enumerate(public.mask_dropped_at.tolist()) if cell >= 0}
    assert (public.occupant != NOBODY).sum() == len(members(public.alive & ~public.unrevealed))
    course = (public.status.turn, public.status.to_move, public.points)
    return {"course": course, "dropped": dropped, **{number: of(number) for number in members(public.alive)}}


def referee_s_account(referee):
    def of(each):
        marks = [each.closed, each.locked, each.mask_closed, each.life < each.full_life]
        stats = {stat.name: value for stat in Stat if (value := each.stat(stat))}
        return each.cell if each.face_up else -1, each.life, marks, each.mask and each.mask.number, stats

    dropped = {mask.number: mask.cell for mask in referee.masks if mask.cell is not None}
    course = (referee.turn, referee.side, referee.points)
    return {
        "course": course,
        "dropped": dropped,
        **{each.number: of(each) for each in referee.everyone() if each.alive},
    }


def spelled(action, referee, table):
    """As the referee writes it."""
    kind, tables = Act(action.kind), table.tables
    pending = table.state.public.specials.follow_up
    if action.special and (action.special, kind, action.warrior) == (pending.clause, pending.source, pending.user):
        return kind, int(action.warrior), int(action.target), "follow-up"
    if kind > Act.POWER:
        return END_TURN if kind == Act.END_TURN else (kind, int(action.warrior), int(action.target), None)
    clauses = dict(referee.fighters[action.warrior].items)[kind].effect.clauses
    plain = next((place for place, clause in enumerate(clauses) if clause.is_plain_use), None)
    specials = [place for place in range(len(clauses)) if place != plain]
    return (
        kind,
        int(action.warrior),
        int(action.target),
        specials[tables.clauses[action.special].place] if action.special else plain,
    )


class Table:
    """A game on the kernel, a decision at a time."""

    def __init__(self, setup, luck):
        packed, self.dice = GAME.pack(setup.lineups, setup.rules), random.Random(luck)
        self.tables, self.state, self.log = packed.tables, copy_of(packed.opening), KERNEL.log.new()
        self.actions, self.policies = KERNEL.actions.new(), [policy_of(GAME, side=side) for side in (0, 1)]
        self.policy_states = [KERNEL.policy_state.new() for _ in self.policies]
        for policy, policy_state in zip(self.policies, self.policy_states, strict=True):
            policy_state.settings = policy.settings
            open_stream(policy_state.dice, luck, POLICY_PURPOSE, 0)
        self.log.on, self.narrator = True, GAME.narrator(setup.lineups, ("spirit", "makuta"))
        KERNEL.setup(self.state, self.tables, luck, self.log)

    def action(self, index):
        action = KERNEL.action.new()
        KERNEL.read_action(self.actions, index, action)
        return action

    def choose(self):
        KERNEL.legal_actions(self.state, self.tables, self.actions)
        public, side = self.state.public, self.state.public.status.to_move
        index = self.policies[side].choose(
            public, self.state.private[side], self.actions, self.tables, self.policy_states[side]
        )
        assert 0 <= index < self.actions.count
        return self.action(index if self.dice.random() < 0.5 else self.dice.randrange(self.actions.count))

    def play(self, action):
        """Returns what happened, in words."""
        self.log.count = 0
        KERNEL.apply(self.state, self.tables, action, self.log)
        return [self.narrator.tell(event).words for event in self.log.events[: self.log.count]]


def follow_with_the_referee(seed):
    lists, rule, changes = made_up_match(seed)
    setup = setup_of("bionicle", lists, rule=rule, set=changes)
    table, cells = Table(setup, seed), {number: each.cell for number, each in numbered(setup.lineups)}
    public, told = table.state.public, []
    while public.phase == Phase.PLACING:
        action = table.choose()
        cells[action.warrior] = int(action.target)
        told = table.play(action)
    referee = Referee(setup.lineups, setup.rules, cells, int(public.status.first), seed)
    while True:
        context = "\n".join([*changes, str(rule), *told])
        assert public.status.outcome == referee.outcome, context
        if referee.outcome != Outcome.PLAYING:
            return table.narrator.draw(table.state)
        assert kernel_s_account(public) == referee_s_account(referee), context
        action = table.choose()
        if table.dice.random() < 0.2:
            offered = [spelled(table.action(index), referee, table) for index in range(table.actions.count)]
            assert len(set(offered)) == len(offered) and set(offered) == set(referee.legal()), context
        referee.play(*spelled(action, referee, table))
        told = table.play(action)


@pytest.mark.parametrize("seed", range(20))
def test_every_position_of_a_game_agrees_with_the_referee(seed):
    follow_with_the_referee(seed)


@pytest.mark.parametrize("seed", range(100, 120))
def test_many_games_end_in_a_way_that_their_reading_allows(seed):
    _, rule, _ = made_up_match(seed)
    ends = {
        "sudden-death": {Ending.QUEENS_DEAD, Ending.SPIRIT_LOST},
        "last-standing": {Ending.MAKUTA_WIPED_OUT, Ending.SPIRIT_WIPED_OUT},
        "leaders": {Ending.QUEENS_DEAD, Ending.KEY_UNITS_DEAD},
        "one-turn": {Ending.QUEENS_DEAD, Ending.NOT_WHOLE},
    }[rule["victory"]] | {Ending.BOTH_FALLEN, Ending.TURN_LIMIT, Ending.QUIET_LIMIT, Ending.ENDLESS_CHAIN}
    match = made_up_games(seed)
    rows = GameRunner(match).play(range(40))
    assert set(rows["summary"]["status"]["end"]) <= ends
    if not match.packed.tables.reserves.any():
        metrics, sizes = rows["metrics"], [len(members(squad)) for squad in match.packed.tables.squads]
        assert (metrics["survivors"] == sizes - metrics["deaths"] + metrics["revivals"]).all()


@pytest.mark.parametrize("policy", ["default", "random"])
def test_without_special_clauses_a_search_can_tell_positions_apart_by_their_first_part(policy):
    rests = set()
    for _, state in GameRunner(match_of("bionicle", policy=policy)).steps(0):
        # Only a summons reads this.
        state.public.specials.just_fallen = 0
        rests.add(state.public.tobytes()[PLAIN_SIZE:])
    assert len(rests) == 1
