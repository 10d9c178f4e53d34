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
    """The longest tests go early, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: item.path.name not in ("test_other_builds.py", "test_notebooks.py"))
