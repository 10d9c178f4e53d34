import gc
import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A compile makes millions of objects that last, and the collector would search them again and again.
gc.set_threshold(100_000)
# The cores are shared among the test processes already.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps the tests of the largest kernel on one worker, so that it is compiled once.

    The longest tests go early, so that no worker is left alone with one at the end.
    """
    items.sort(key=lambda item: item.path.name not in ("test_other_builds.py", "test_notebooks.py"))
    for item in items:
        if "bakugan" in item.nodeid and "bounds" not in item.nodeid:
            item.add_marker(pytest.mark.xdist_group("bakugan"))
