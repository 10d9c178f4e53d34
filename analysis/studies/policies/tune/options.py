from pathlib import Path
from typing import Annotated, Any

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import BulkOptions, PolicySources, games_option


class Options(BulkOptions):
    """Improves the weights of `policy` for one `side` (the first, or "both"), in `budget` games against a pool.

    The pool is `against`, or else the starting weights, `default` and the styles. `broad` plays on every shipped list
    and victory reading. Before and after are then measured on `games` fresh games. A .toml as `out` gets the weights.
    The result's `frame` has before and after, against the whole pool and against each opponent.
    """

    side: Annotated[str | None, kinds.text("The side to tune for, or both.", "NAME", "the first")] = None
    policy: Annotated[Any, kinds.policies("The weights to start from.")] = "default"
    against: Annotated[
        PolicySources, kinds.policies("An opponent in the pool. May repeat.", "default and the styles")
    ] = NOT_GIVEN
    broad: Annotated[bool, kinds.switch("Play on every shipped list and victory reading.")] = False
    budget: Annotated[int | None, games_option("The games to spend on the search.", "50 times --games")] = None
    games: Annotated[int, games_option("The fresh games that measure before and after.", "2e4")] = 20_000
    out: Annotated[Path | None, kinds.path("Write the weights (.toml), a table or a plot.")] = None
