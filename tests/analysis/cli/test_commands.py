"""The command, as a process."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support import COMMAND, ROOT, evenmatch, run

pytestmark = pytest.mark.slow

PLAY_KEYS = "games seed sides draws timeouts first_mover_win_rate mean_turns decisions play_seconds"


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("play bionicle --games 1e2", PLAY_KEYS),
        ("verdict bionicle --games 100", f"{PLAY_KEYS} verdict favoured readings"),
        ("replay bionicle --index 3", "winner turns events"),
        ("cards bionicle", "cards"),
        ("lists bionicle", "lists"),
        ("check bionicle toa-strike", "legal problems"),
    ],
)
def test_json_is_one_object_with_the_fixed_keys(command, keys):
    done = evenmatch(*command.split(), "--json")
    assert done.returncode == 0 and set(keys.split()) <= set(json.loads(done.stdout))


@pytest.mark.parametrize(
    ("command", "message"),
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
def test_bad_input_exits_with_2_and_a_message(tmp_path, command, message):
    (tmp_path / "bad.txt").write_text("Tahu\nVakma")
    done = evenmatch(*command.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("verdict pig --check", 0),
        ("verdict pig --check --tolerance 0.01", 1),
        ("verdict pig --tolerance 0.01", 0),
        ("check bionicle toa-strike --rule key_units=all", 1),
    ],
)
def test_exit_1_means_the_answer_is_no(command, code):
    assert evenmatch(*command.split()).returncode == code


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_ends_an_endless_run_with_130_and_leaves_no_file(tmp_path):
    command = [*COMMAND, "play", "pig", "--games", "1e14", "--out", "rows.parquet"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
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
    command = [*COMMAND, "cards", "bionicle", "--set", "Tahu.name=Огонь"]
    shown = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1251"}).decode("cp1251")
    assert "Огонь" in shown and "-----" in shown and "\\u" not in shown
