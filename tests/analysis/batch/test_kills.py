"""Real processes, stopped in mid-run. All listen on loopback alone."""

import inspect
import json
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from distributed import Client

import analysis
from analysis.execution.cluster import version
from tests.analysis.batch.batches import chunks_of, results_in, running, started, wait_until, write_batch
from tests.analysis.studies.planted_games import Tug
from tests.release.surface import command
from tests.support import COMMAND, ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals"),
]
DASK = [sys.executable, "-P", "-m", "dask"]
PRIVATE = ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    return write_batch(tmp_path_factory.mktemp("batch"))


@pytest.fixture(scope="module")
def unbroken(batch):
    analysis.run(batch, out=batch.parent / "unbroken", threads=1, progress=False)
    return results_in(batch.parent / "unbroken")


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    """Where the cluster runs, with none of the user's files."""
    return tmp_path_factory.mktemp("cluster")


def worker(address, folder, **environment):
    line = [*DASK, "worker", address, "--nthreads=1", "--no-nanny", *PRIVATE]
    return started(*line, cwd=folder, env=os.environ | environment, stderr=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def client(elsewhere):
    line = [*DASK, "scheduler", "--port=0", "--scheduler-file=at.json", *PRIVATE]
    with (
        started(*line, cwd=elsewhere, stderr=subprocess.DEVNULL),
        Client(scheduler_file=elsewhere / "at.json", set_as_default=False) as client,
        worker(client.scheduler.address, elsewhere),
    ):
        client.wait_for_workers(1, timeout=120)
        yield client


def test_a_run_killed_at_four_points_ends_as_an_unbroken_one(batch, unbroken, tmp_path):
    out = tmp_path / "out"
    points = [
        ((out / "manifest.json").exists, signal.SIGKILL),
        (lambda: len(chunks_of(out, "rows")) >= 2, signal.SIGKILL),
        (lambda: len(chunks_of(out, "rows")) >= 4, signal.SIGTERM),
        (lambda: chunks_of(out, "search"), signal.SIGKILL),
    ]
    for reached, how in points:
        with running(batch, out) as process:
            wait_until(reached, process)
            process.send_signal(signal.SIGSTOP)
            with pytest.raises(analysis.InputError, match="another run is using this folder"):
                analysis.run(batch, out=out)
            process.send_signal(how)
            process.send_signal(signal.SIGCONT)
            assert process.wait() == (143 if how == signal.SIGTERM else -how)
        assert analysis.load(out).frame.status.iloc[-1] == "pending"
    rows, search, *_ = analysis.run(batch, out=out, progress=False).to_dict()["studies"]
    assert rows["games_played"] == 0 and search["games_reused"] > 0
    assert results_in(out) == unbroken and not (out / "unfinished").exists()


def test_a_full_disk_stops_the_run_and_harms_nothing(batch, unbroken, tmp_path):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3 * 2**20,) * 2)

    line = [*COMMAND, "run", batch, "--out", tmp_path]
    # Under such a limit, Python would leave bytecode that is cut short.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(line, preexec_fn=small_disk, env=environment, capture_output=True, text=True)
    assert (
        done.returncode == 2 and "cannot be written: File too large" in done.stderr and "Traceback" not in done.stderr
    )
    assert set(analysis.load(tmp_path).frame.status) == {"pending"}
    assert analysis.run(batch, out=tmp_path, progress=False).to_dict()["studies"][0]["games_reused"] > 0
    assert results_in(tmp_path) == unbroken


def test_a_cluster_that_loses_a_worker_and_then_its_client_ends_with_the_same_results(
    batch, unbroken, client, elsewhere, tmp_path
):
    address = client.scheduler.address
    with worker(address, elsewhere) as doomed:
        client.wait_for_workers(2, timeout=120)
        with running(batch, tmp_path, "--scheduler", address) as process:
            wait_until(lambda: chunks_of(tmp_path, "rows") and all(client.processing().values()), process)
            doomed.kill()
            wait_until(lambda: chunks_of(tmp_path, "search"), process)
    analysis.run(batch, out=tmp_path, scheduler=client, progress=False)
    assert results_in(tmp_path) == unbroken


def test_a_user_s_game_cards_and_policy_travel_to_a_worker(client):
    limit = 1

    @analysis.policy
    def heaves(view, actions):
        return actions[limit]

    options = {"variant": ["Ann.strength=9", "first.list=farm"], "policy": [heaves, "random"], "games": 300}
    assert analysis.compare(Tug, **options, scheduler=client).to_dict() == analysis.compare(Tug, **options).to_dict()


def test_a_game_that_cannot_go_on_is_named_from_a_worker_too(client):
    @analysis.policy
    def reckless(view, actions):
        return actions[2 * (view.opponent_score > 0)]

    messages = []
    for scheduler in (None, client):
        with pytest.raises(analysis.KernelError, match="cannot go on") as caught:
            analysis.play("pig", policy=["default", reckless], rule="target=1000", scheduler=scheduler)
        messages.append(str(caught.value))
    assert messages[0] == messages[1]


def test_a_worker_with_other_code_is_refused(client, tmp_path):
    for package in ("analysis", "simcore"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    with (tmp_path / "simcore/games/pig/rules.py").open("a") as rules:
        rules.write("# Another version.\n")
    before = set(client.nthreads())
    with worker(client.scheduler.address, tmp_path, PYTHONPATH=str(tmp_path)) as other:
        wait_until(lambda: set(client.nthreads()) - before, other)
        with pytest.raises(
            analysis.InputError, match=r"the worker tcp://127.* has evenmatch .*, and this is evenmatch"
        ):
            analysis.play("pig", scheduler=client)


def test_no_pickled_code_reaches_a_worker_before_its_python_is_known(client, monkeypatch):
    sent = []

    def noting(method):
        return lambda function, *arguments, **options: sent.append(function) or method(function, *arguments, **options)

    for name in ("run", "submit"):
        monkeypatch.setattr(client, name, noting(getattr(client, name)))
    analysis.play("pig", games=10, scheduler=client)
    assert len(sent) > 1 and all(inspect.isbuiltin(each) for each in sent)
    other = re.sub(r"3\.[0-9]+$", "3.99", version())
    monkeypatch.setattr("analysis.execution.cluster.version", lambda: other)
    with pytest.raises(analysis.InputError, match=r"has evenmatch .* on Python 3.*, and this is .* on Python 3\.99"):
        analysis.play("pig", games=10, scheduler=client)


def test_a_local_cluster_plays_the_same_games():
    done = command(
        "compare",
        "bionicle",
        "--variant",
        "Tahu.life=9",
        "--games",
        200,
        "--scheduler",
        "local",
        "--threads",
        1,
        "--json",
    )
    assert json.loads(done.stdout) == analysis.compare("bionicle", variant="Tahu.life=9", games=200).to_dict()


def test_threads_with_a_cluster_of_the_user_s_own_get_a_warning(client):
    with pytest.warns(analysis.InputWarning, match="--threads is not used"):
        analysis.play("pig", games=10, threads=2, scheduler=client)
