"""The command line. tests/release runs every command for its JSON."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from analysis.studies.registry import STUDIES
from tests.release.surface import command
from tests.support import COMMAND, ROOT, run


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play bionicel", "Did you mean 'bionicle'?"),
        ("play bionicle --rule victroy=leaders", "Did you mean 'victory'?"),
        ("play bionicle --rule victory=leader", "Did you mean 'leaders'?"),
        ("play bionicle --policy randon", "Did you mean 'random'?"),
        ("play bionicle --set Tahoo.life=9", "Did you mean 'Tahu'?"),
        ("play bionicle --set Tahu.life=99999999999", "is too large"),
        ("play bionicle bad.txt brotherhood", "bad.txt, line 2: unknown card 'Vakma'. Did you mean 'Vakama'?"),
        ("play bionicle brotherhood toa-strike", "Give Spirit's squad first"),
        ("play bionicle toa-strik brotherhood", "Did you mean 'toa-strike'?"),
        ("play pig --games 0", "--games: '0' is too small"),
        ("play pig --out nowhere/rows.csv", "there is no folder nowhere"),
        ("verdict pig --tolerance 5", "Write 5% as 0.05"),
        ("check bionicle missing.txt", "missing.txt: there is no such file"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(tmp_path, monkeypatch, line, message):
    (tmp_path / "bad.txt").write_text("Tahu\nVakma")
    monkeypatch.chdir(tmp_path)
    done = command(*line.split())
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("verdict pig --check", 0),
        ("verdict pig --check --tolerance 0.01", 1),
        ("verdict pig --tolerance 0.01", 0),
        ("check bionicle toa-strike --rule key_units=all", 1),
    ],
)
def test_exit_1_means_the_answer_is_no(line, code):
    assert command(*line.split()).returncode == code


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_ends_an_endless_run_with_130_and_leaves_no_file(tmp_path):
    endless = [*COMMAND, "play", "pig", "--games", "1e14", "--out", "rows.parquet"]
    with subprocess.Popen(endless, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            while process.poll() is None and not any(tmp_path.iterdir()):
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 130 and "Traceback" not in process.stderr.read()
        finally:
            process.kill()
    assert not any(tmp_path.iterdir())


def test_the_run_script_says_what_to_do_when_it_cannot_set_up(tmp_path):
    (tmp_path / "file").touch()
    done = run([sys.executable, ROOT / "scripts/run.py", "lists", "pig"], EVENMATCH_VENV=tmp_path / "file" / "venv")
    assert done.returncode == 2 and "Set EVENMATCH_VENV" in done.stderr


def test_a_russian_console_gets_its_own_letters_and_plain_lines():
    cards = [*COMMAND, "cards", "bionicle", "--set", "Tahu.name=Огонь"]
    shown = subprocess.check_output(cards, env=os.environ | {"PYTHONIOENCODING": "cp1251"}).decode("cp1251")
    assert "Огонь" in shown and "-----" in shown and "\\u" not in shown


def test_the_help_puts_each_command_under_its_question():
    groups = [
        part.splitlines() for part in command("--help").stdout.split("\n\n") if part.splitlines()[0].endswith("?")
    ]
    commands = {question: [line.split()[0] for line in lines if line[2] != " "] for question, *lines in groups}
    assert commands["Is the game fair?"] == ["meta", "verdict", "report"]
    assert commands["How sure is the verdict?"] == ["robustness", "ladder", "playtests"]
    assert sorted(name for names in commands.values() for name in names) == sorted(
        ["new", "run", "app", *(study.command for study in STUDIES.values())]
    )


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        *(
            (f"{name} pig --threads 1 --scheduler local", ["--threads", "--scheduler"])
            for name in ("replay", "events", "check-game", "cards", "lists", "check", "weights")
        ),
        ("replay pig --games 5", ["--games"]),
        ("tune pig --broad --games 10", ["--broad"]),
        ("play pig --games 5 --threads 1", []),
    ],
)
def test_an_option_that_a_command_cannot_use_gets_a_warning(line, unused):
    done = command(*line.split(), "--json")
    warned = [
        line.split()[1] for line in done.stderr.splitlines() if line.startswith("Warning: ") and "not used" in line
    ]
    assert (done.returncode, warned) == (0, unused) and json.loads(done.stdout)


@pytest.mark.parametrize(
    ("line", "opening"),
    [
        ("compare pig --variant target=5 --games 4000", "target=5 raises First's win rate from 5"),
        ("sweep pig --vary target=5,1000 --games 4000", "The game is fair at target=1000"),
        ("impact bionicle toa-strike brotherhood --games 2", "No card is clearly worth anything"),
        ("robustness pig --games 20000", "The verdict that the game is balanced was tried in no other world"),
        ("rebalance pig --games 20000", "No patch is needed"),
        ("ladder pig --games 20 --depths 2 --rule target=1", "First "),
        ("energy bakugan --games 2", "No plan clearly beats the policy's own energy choices"),
        ("compositions bionicle --mix 6/6/3 --games 20", "With 6"),
        (
            "matchups bionicle toa-strike brotherhood --games 20",
            "Spirit should play toa-strike, and Makuta brotherhood.",
        ),
        ("optimize bionicle toa-strike brotherhood --games 1", "No clearly better squad was found"),
        ("tune pig --rule target=1 --games 50", "Tuning found no clear gain"),
        ("weights pig", "Pig's default has"),
        ("events pig --games 3", "events in 3 games."),
        ("check-game pig --games 1", "Pig keeps to the contract"),
    ],
    ids=lambda value: value[:15],
)
def test_a_command_opens_with_its_answer(line, opening):
    done = command(*line.split())
    assert done.returncode == 0 and opening in done.stdout.splitlines()[0]


def test_what_a_policy_file_prints_stays_out_of_the_json_and_in_a_batch_it_opens_files_beside_it(tmp_path, monkeypatch):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/limit.txt").write_text("7")
    (tmp_path / "sub/mine.py").write_text(
        "import analysis, pathlib\n"
        "LIMIT = int(pathlib.Path('limit.txt').read_text())\n"
        "print('loading')\n"
        "@analysis.policy\n"
        "def careful(view, actions):\n"
        "    return actions.hold if view.turn_total >= LIMIT or view.score + view.turn_total >= 100 else actions.roll\n"
    )
    study = "[[study]]\nname = 'one'\ncommand = 'play'\ngame = 'pig'\ngames = 200\npolicy = 'mine.py'"
    (tmp_path / "sub/batch.toml").write_text(study)
    monkeypatch.chdir(tmp_path)
    done = command("run", "sub/batch.toml", "--out", "results", "--json")
    (stored,) = json.loads(done.stdout)["studies"]
    built_in = json.loads(command("play", "pig", "--games", 200, "--policy", "hold:7", "--json").stdout)
    assert stored["result"]["sides"] == built_in["sides"] and "loading" in done.stderr
    assert (tmp_path / "results/manifest.json").exists()
