"""Ask whether a tabletop game is fair. The names in `__all__` are the whole supported interface.

>>> import analysis
>>> analysis.verdict("bionicle", rule="victory=leaders")  # doctest: +SKIP
"""

from analysis.api.names import NAMES, public

__all__ = NAMES
__getattr__ = public


def __dir__() -> list[str]:
    return NAMES
