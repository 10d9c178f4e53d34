"""What a replay draws agrees with what it tells."""

import re
from itertools import pairwise

import analysis
from analysis.execution.context import RunContext
from analysis.reports.typical_game import typical_game
from analysis.specs.options import MatchOptions
from tests.support import setup_of

LOCKS = ["toa.effect=enemy: wound 3, lock", "rahi.effect=enemy: wound 2, close"]


def marks_of(name, board):
    """Those in the cell under that name, or None if it is not on the board."""
    lines = [line.split("|") for line in board.splitlines()]
    for names, details in pairwise(lines):
        for cell, detail in zip(names, details, strict=False):
            if cell.strip() == name:
                return "".join(detail.split()[2:])
    return None


def test_a_bionicle_board_shows_the_closes_and_the_locks_of_the_turn_above_it():
    seen = set()
    for index in range(3):
        for turn in re.split(r"\nTurn ", str(analysis.replay("bionicle", set=LOCKS, index=index)))[1:]:
            for name, locked in re.findall(r"  (.+) is closed(, and)?", turn):
                if f"{name} is opened" not in turn and (marks := marks_of(name, turn)) is not None:
                    assert "X" in marks if locked else "x" in marks.lower()
                    seen.add(bool(locked))
    assert seen == {False, True}


def test_the_report_s_steps_never_span_two_turns():
    context = RunContext.for_options(MatchOptions.read(game="bionicle", progress=False))
    _, replay = typical_game(setup_of("bionicle", set=LOCKS), 10, context)
    assert not [words for step in replay.steps for _, words in step.events[1:] if words.startswith("Turn ")]
    assert any("locked" in piece.detail for step in replay.steps for piece in step.scene.cells if piece)


def test_a_bakugan_position_does_not_hold_the_next_turn_s_draw():
    set_up = str(analysis.replay("bakugan")).partition("\nTurn 1")[0]
    assert re.findall(r": deck ([0-9]+)", set_up) == ["35", "35"]


def test_bakugan_tells_of_the_coin_that_gives_a_core_to_one_side():
    events = analysis.events("bakugan", games=20, rule=["open_chance=1", "aim_chance=1"]).frame
    coins = events.index[events.kind == "same-core"]
    assert len(coins)
    for place in coins:
        taking = events[place:].query("kind == 'take-core'").iloc[0]
        core = re.fullmatch(r"Both Bakugan reach (.+), and a coin gives it to (.+)\.", events.text[place])
        assert taking.side == core[2] and taking.text.endswith(f"takes {core[1]}.")


def test_the_plot_has_the_chance_of_winning_which_ends_at_the_result_and_foresees_a_rout():
    result = analysis.replay("bionicle", set=["toa.life=30", "turaga.life=30", "toa.strike=9"])
    chart = result.chart()
    assert len(chart.chances) == len(chart.margins) and result.to_dict()["winner"] == "spirit"
    assert chart.chances[-1] == 1 and all(0.5 < chance < 1 for chance in chart.chances[:-1])
    assert analysis.replay("pig").chart().chances == []
