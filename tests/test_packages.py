"""The tree, and the two names that evenmatch is imported by."""

import sys

import pytest

import analysis
import evenmatch
from tests.support import ROOT, run

MOST_MODULES = 20
SCRIPT = """
import evenmatch, pickle

stats = "mine"
error = pickle.loads(pickle.dumps(evenmatch.InputError("x")))
result = evenmatch.play("pig", games=10, policy=["hold:0", "hold:20"], out="plot.svg")
print(type(error).__name__, pickle.loads(pickle.dumps(result.chart())).title.split(" of ")[0], stats)
"""


def test_no_folder_holds_over_twenty_modules():
    folders = [each.parent for package in ("analysis", "simcore") for each in (ROOT / package).rglob("__init__.py")]
    assert folders and [folder for folder in folders if len(list(folder.glob("*.py"))) > MOST_MODULES] == []


def test_evenmatch_is_the_interface_of_analysis():
    assert evenmatch.__all__ == analysis.__all__ == dir(evenmatch)
    assert all(getattr(evenmatch, name) is getattr(analysis, name) for name in analysis.__all__)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "script"),
    [
        ({"analysis.py": SCRIPT}, "analysis.py"),
        ({"analysis.py": SCRIPT, "main.py": "import analysis"}, "main.py"),
        ({"analysis.py": "OWN = True", "main.py": SCRIPT + "import analysis; assert analysis.OWN"}, "main.py"),
    ],
    ids=["run", "imported", "beside the script"],
)
def test_evenmatch_works_where_a_user_has_a_file_named_analysis(tmp_path, files, script):
    for name, code in files.items():
        (tmp_path / name).write_text(code)
    done = run([sys.executable, script], tmp_path)
    assert (done.stdout, done.returncode) == ("InputError Second wins 100% mine\n", 0), done.stderr
    assert (tmp_path / "plot.svg").exists()
