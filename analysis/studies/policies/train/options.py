from pathlib import Path
from typing import Annotated, Self

from pydantic import model_validator

from analysis.specs import option_kinds as kinds
from analysis.specs.option_kinds import NOT_GIVEN
from analysis.specs.options import BulkOptions, ListSources, PolicySources, check_one_size, games_option
from simcore.errors import InputError

USUAL_MINUTES = 5


class Options(BulkOptions):
    """Teaches a player by letting it play, for `minutes` or for `budget` games. An .npz as `out` gets the player.

    It starts `from_` a learned player or a set of weights. It meets those that it is `against`, or else itself, its
    earlier selves, `default` and the styles. Before and after are then measured on `games` fresh games, and the
    starting player is kept unless the gain is clear. The result's `frame` has before and after, against the whole pool
    and against each opponent.

    If it is stopped, the same call carries on from a checkpoint beside `out`.
    """

    usual_out = "player.npz"

    lists: Annotated[
        ListSources, kinds.lists("Two lists, or more to train on every pair. Without them the game's defaults play.")
    ] = NOT_GIVEN
    minutes: Annotated[float | None, kinds.minutes("How long to train.", USUAL_MINUTES)] = None
    budget: Annotated[
        int | None, games_option("The games to train on, in place of --minutes. A seed then gives the same player.")
    ] = None
    from_: Annotated[PolicySources, kinds.policies("The player to start from.", "expert, or else default")] = NOT_GIVEN
    policy: Annotated[PolicySources, kinds.policies("The same as --from.")] = NOT_GIVEN
    against: Annotated[
        PolicySources, kinds.policies("A fixed opponent. May repeat.", "itself, default and the styles")
    ] = NOT_GIVEN
    side: Annotated[str, kinds.text("The side to train for, or both.", "NAME")] = "both"
    broad: Annotated[
        bool, kinds.switch("Train on random and strong lists, every reading of the rules, and changed cards.")
    ] = False
    games: Annotated[int, games_option("The fresh games that measure before and after.", "1e4")] = 10_000
    out: Annotated[
        Path | None,
        kinds.path("Write the player (.npz), a table or a plot.", usual="player.npz, or the next free name"),
    ] = None

    @model_validator(mode="after")
    def _has_one_meaning(self) -> Self:
        check_one_size(self.minutes, self.budget)
        if len(self.from_) + len(self.policy) > 1:
            raise InputError("--from: give one player to start from. Give the opponents with --against")
        if self.broad and self.lists:
            raise InputError("--broad makes its own lists, so it takes none")
        return self
