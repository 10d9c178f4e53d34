"""Ask whether a tabletop game is fair. This is the interface of `analysis`, under a name that a user's file is
unlikely to have.

>>> import evenmatch
>>> evenmatch.verdict("bionicle", rule="victory=leaders")  # doctest: +SKIP
"""

from evenmatch.loading import load_analysis

_analysis = load_analysis()

__all__ = _analysis.__all__
__getattr__ = _analysis.__getattr__
__dir__ = _analysis.__dir__
