"""The shipped notebooks, and evenmatch in a real kernel."""

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager, run_kernel
from jupyter_core.utils import run_sync

from showcase import NOTEBOOKS, executed


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.fixture(scope="module")
def kernel():
    """The notebooks share it, since a start takes as long as a small run. Each begins with no names."""
    manager = AsyncKernelManager()
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_to_its_conclusion_without_a_warning(path, kernel):
    shown = outputs(executed(path, games=40, kernel=kernel))
    assert "text/markdown" in shown[-1].data and not [each for each in shown if each.output_type == "stream"]
    assert any("image/png" in each.data for each in shown)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_kept_executed_and_small_and_calls_only_the_public_functions(path):
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1)) and cells[-1].outputs
    assert cells[0].source.startswith("GAMES = ") and path.stat().st_size < 400_000
    assert not [word for cell in cells for word in ("simcore", "from analysis", "._") if word in cell.source]


@pytest.mark.slow
def test_a_run_shows_a_bar_and_an_interrupt_stops_it_and_leaves_the_kernel_sound():
    shown = []
    with run_kernel() as client:

        def run(code, interrupt=False):
            def hear(message):
                if html := message["content"].get("data", {}).get("text/html"):
                    shown.append(html)
                    if interrupt and len(shown) == 2:
                        client.parent.interrupt_kernel()

            return client.execute_interactive(code, output_hook=hear, timeout=200, stop_on_error=False)["content"]

        assert (
            run("import analysis, time; analysis.play('pig', games=1e14)", interrupt=True)["ename"]
            == "KeyboardInterrupt"
        )
        assert "<progress" in shown[0] and shown[0] != shown[1]
        workers_end = "import threading\nfor each in threading.enumerate():\n"
        workers_end += "  if each.name.startswith('evenmatch'): each.join(60); assert not each.is_alive()\n"
        assert run(workers_end + "analysis.play('pig', games=100)")["status"] == "ok"
    assert shown[-1].index("100 decided games") < shown[-1].index("<img") < shown[-1].index("<table")
