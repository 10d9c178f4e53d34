import gc
import os
from collections import Counter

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


def _group_of(item):
    """Tests that share fixtures or compiles run on one worker."""
    return "studies" if item.path.parent.name == "studies" else item.path.relative_to(item.config.rootpath).as_posix()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The groups with the most slow tests go first, so that no worker is left alone with one at the end."""
    slow = Counter(_group_of(item) for item in items if item.get_closest_marker("slow"))
    items.sort(key=lambda item: -slow[_group_of(item)])
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group_of(item)))
