"""Writing a file never costs the user one of theirs, or the answer."""

import errno
import json
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import analysis
from tests.release.surface import command
from tests.support import COMMAND


@pytest.mark.parametrize(("study", "name"), [("cards", "c.xlsx"), ("cards", "c.csv"), ("weights", "w.toml")])
def test_an_edited_file_is_kept_as_a_backup_and_an_unedited_one_is_not(saved, study, name):
    path, write = Path(name), lambda: command(study, "bionicle", "--out", name)
    assert write().returncode == 0 and "kept as" not in write().stderr
    for edit, backup in (("mine", "backup"), ("mine again", "backup-2")):
        path.write_text(edit)
        path.chmod(0o640)
        assert f"kept as {path.stem}.{backup}{path.suffix}" in write().stderr
        assert Path(f"{path.stem}.{backup}{path.suffix}").read_text() == edit and path.stat().st_size > 100
    assert len(list(Path().iterdir())) == 3 and (sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o640)


def test_a_read_only_file_is_refused(saved):
    Path(saved("c.csv", "mine")).chmod(0o444)
    with pytest.raises(analysis.InputError, match=r"c\.csv: is read-only"):
        analysis.cards("bionicle", out="c.csv")
    assert Path("c.csv").read_text() == "mine"


@pytest.mark.parametrize(("study", "name"), [("verdict", "v.xlsx"), ("play", "p.csv")])
def test_a_file_that_is_open_elsewhere_costs_neither_the_answer_nor_the_rows(saved, monkeypatch, study, name):
    def replace(source, target, usual=Path.replace):
        if Path(target).name == name:
            raise PermissionError(errno.EACCES, "in use")
        return usual(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    done = command(study, "pig", "--games", 100, "--out", saved(name, "open"), "--json")
    assert (done.returncode, json.loads(done.stdout)["games"], Path(name).read_text()) == (2, 100, "open")
    other = name.replace(".", ".new.")
    assert f"The result is in {other}" in done.stderr and Path(other).stat().st_size > 100


def test_more_rows_than_a_sheet_holds_are_refused_and_the_answer_stays(saved, monkeypatch):
    monkeypatch.setattr("analysis.files.output._MOST_ROWS_OF_A_SHEET", 10)
    with pytest.raises(analysis.InputError, match=r"e\.xlsx: there are .* rows, and a sheet holds 10") as caught:
        analysis.events("pig", games=2, out="e.xlsx")
    assert len(caught.value.result.frame) > 10 and not list(Path().iterdir())


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It needs a limit on the size of files, and /dev/full")
class TestOnAFullDisk:
    @pytest.mark.parametrize("line", ["events pig --games 50 --out e.xlsx", "play pig --games 70000 --out p.csv"])
    def test_the_answer_is_shown_with_one_error(self, tmp_path, line):
        analysis.play("pig", games=1)
        # Under such a limit, Python would leave bytecode that is cut short.
        limited = ["sh", "-c", 'ulimit -f 8; PYTHONDONTWRITEBYTECODE=1 exec "$@"', "sh", *COMMAND, *line.split()]
        done = subprocess.run(limited, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 2 and "What this rests on" in done.stdout and not list(tmp_path.iterdir())
        assert done.stderr.count("\n") == 1 and "cannot be written" in done.stderr

    def test_a_full_standard_output_is_not_taken_for_an_answer(self):
        with Path("/dev/full").open("w") as full:
            done = subprocess.run([*COMMAND, "lists", "pig"], stdout=full, stderr=subprocess.PIPE, text=True)
        assert (done.returncode, done.stderr) == (2, "Error: the output cannot be written: No space left on device\n")

    def test_nor_is_a_reader_that_has_left(self):
        with subprocess.Popen([*COMMAND, "lists", "pig"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.close()
            assert (process.stderr.read(), process.wait()) == (b"", 141)
