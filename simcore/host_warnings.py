"""Keeps a library's needless warnings from the user, without replacing the host program's warning filters."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any


@contextmanager
def ignoring(message: str = "", category: type[Warning] = Warning) -> Iterator[None]:
    """Adds one narrow filter for the block, and then removes just that one.

    `warnings.catch_warnings` puts back the whole list, so two threads that overlap in it leave each other's filters on.
    """
    filters: Any = warnings.filters
    filters.insert(0, added := ("ignore", re.compile(message), category, None, 0))
    try:
        yield
    finally:
        with suppress(ValueError):
            filters.remove(added)
