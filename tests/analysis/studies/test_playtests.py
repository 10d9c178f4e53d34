"""Real games against the simulation."""

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis.files.playtest_logs import read_log
from analysis.stats.agreement import FALSE_ALARMS, Observation, agreement, games_to_tell
from simcore.registry import find_game

HEADER = "Spirit,Makuta,winner,first,turns\n"
PAIR = "toa-and-turaga,brotherhood"


@pytest.fixture
def log(tmp_path):
    def save(text, name="log.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return save


@pytest.mark.parametrize("size", [3, 20, 100])
def test_logs_that_the_simulation_played_raise_no_more_false_alarms_than_stated(size):
    games = analysis.play("pig", games=44_000, keep_rows=True).frame
    results, turns = (games.winner == "second").to_numpy(int), games.turns.to_numpy()
    pool, logs = slice(0, 4000), np.arange(4000, 4000 + 200 * size).reshape(200, size)
    alarms = [
        not agreement([Observation(results[n], turns[n], results[pool], turns[pool]) for n in each], seed).is_consistent
        for seed, each in enumerate(logs if size < 100 else logs[:60])
    ]
    assert np.mean(alarms) <= FALSE_ALARMS + 2 * np.sqrt(FALSE_ALARMS / len(alarms))


def test_the_p_value_of_wins_alone_is_the_binomial_one():
    fair = np.arange(1000) % 2
    games = [Observation(int(number < 2), None, fair, fair) for number in range(10)]
    # Two or fewer of ten, for either side.
    assert agreement(games, 1).p_value == pytest.approx(2 * 56 / 1024, abs=0.015)
    assert games_to_tell(0.5, 0.55) == pytest.approx(783, abs=2) and games_to_tell(0.82, 0.03) <= 20


@pytest.mark.parametrize("reading", ["sudden-death", "one-turn"])
def test_twenty_games_tell_which_victory_reading_they_were_played_under(reading, log):
    games = analysis.play("bionicle", games=20, seed=8, rule=f"victory={reading}").frame
    rows = "".join(
        f"{PAIR},{row.winner if isinstance(row.winner, str) else 'draw'},{row.first},{row.turns}\n"
        for row in games.itertuples()
    )
    answer = analysis.playtests("bionicle", log(HEADER + rows), policy="default", games=800).to_dict()
    fits = {row["rule"]: row["consistent"] for row in answer["models"]}
    assert answer["consistent"] == fits[None] == (reading == "sudden-death") != fits["victory=one-turn"]
    assert answer["rows"][0]["games"] == 20


def test_lengths_alone_can_disagree(log):
    result = analysis.playtests("pig", log("winner,turns\n" + "first,90\nsecond,80\n" * 3), policy="default")
    assert not result.to_dict()["consistent"] and "The lengths differ most. Who won is no surprise." in str(result)


def test_a_log_is_read_alike_however_it_was_saved(log, tmp_path):
    def read(path):
        return [
            (*(each.name for each in game.lists), game.winner, game.first, game.turns)
            for game in read_log(find_game("bionicle"), path)
        ]

    log("Tahu\nVakama", "Отряд.txt")
    text = f"{HEADER}{PAIR},Makuta,Spirit,12\nОтряд,brotherhood,Отряд,,\n{PAIR},draw,makuta,40\n"
    clean = read(log(text))
    assert clean == [
        (*PAIR.split(","), 1, 0, 12),
        ("Отряд", "brotherhood", 0, None, None),
        (*PAIR.split(","), None, 1, 40),
    ]
    frame = pd.read_csv(tmp_path / "log.csv").assign(date=pd.Timestamp("2026-05-01"), notes="close, and; long")
    frame.to_excel(tmp_path / "log.xlsx", index=False, startrow=2)
    saved = [
        tmp_path / "log.xlsx",
        log(text.replace(",", ";"), "a.csv", "utf-8-sig"),
        log(text.replace(",", "\t"), "b.txt", "utf-16"),
    ]
    saved.append(log(text.upper().replace("ОТРЯД", "Отряд.txt").replace(",", " , ").replace("\n", "\r\n\r\n"), "c.csv"))
    assert [read(each) for each in saved] == [clean] * len(saved)


def test_the_columns_of_the_lists_may_hold_either_side(log):
    text = (
        "list 1,list 2,winner\nbrotherhood,toa-strike,Spirit\nbrotherhood,toa-strike,list 2\ntoa-strike,brotherhood,2\n"
    )
    (row,) = analysis.playtests("bionicle", log(text), policy="random", games=50).to_dict()["rows"]
    assert (row["name"], row["win_rate"]) == ("toa-strike against brotherhood", 2 / 3)


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("bionicle", f"{HEADER}{PAIR},Spirt", "line 2, cell C2: 'Spirt' is none of .*Did you mean 'spirit'"),
        ("bionicle", f"{HEADER}{PAIR},Spirit,,soon", "cell E2: turns"),
        ("bionicle", f"{HEADER}toa-stirke,brotherhood,Spirit", "Did you mean 'toa-strike'"),
        ("bionicle", f"{HEADER}toa-strike,toa-strike,Spirit", "line 2: both squads are for the same side"),
        ("bionicle", "winner\nSpirit", "a column for each side's squad"),
        ("bionicle", HEADER, "no finished game"),
        ("bakugan", "list 1,list 2,winner\npyrus-rush,pyrus-rush,pyrus-rush", "write 'list 1' or 'list 2'"),
        ("pig", "who\nfirst", "found no header row"),
        ("pig", "winner\n" + "first\n" * 5001, "5,000 is the most"),
    ],
    ids=range(9),
)
def test_a_fault_of_the_log_is_named_with_its_place(game, text, message, log):
    with pytest.raises(analysis.InputError, match=message):
        analysis.playtests(game, log(text))
