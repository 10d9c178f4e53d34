"""Joins the search to one game, and sets up a searcher for one seat."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from simcore.compiler.addresses import address_of_kernel, record_at
from simcore.compiler.bits import set_of
from simcore.compiler.jit import specialise
from simcore.compiler.locking import one_per_game
from simcore.contract.kernel import Kernel, Policy
from simcore.contract.records import Flag, Float, Int8, Int64, array_of, copy_of, offset_of, record_type
from simcore.players.search import keys, templates
from simcore.players.search.root import Root
from simcore.players.search.tree import Tree

_PERTURBATIONS = 24
"""Copies of the guide with other weights, whose choices become the challengers."""
_WIDEST_FACTOR = 6.0
_LEAST_GAIN = 0.003
"""In chance of winning. A learned guide's judgement has errors that are the same in every deal."""


class Search:
    def __init__(self, kernel: Kernel) -> None:
        self._kernel, self._perturbations = kernel, _PERTURBATIONS if len(kernel.settings.tuned()) > 1 else 1
        in_view = offset_of(kernel.private, kernel.memory) if kernel.memory else kernel.private.dtype.itemsize
        hashing, self._hashing = keys.hashing_for(kernel, in_view)
        self._searcher = record_type(
            "Searcher",
            stop=Flag,
            predictable_sides=Int8,
            simulations=Int64,
            simulated=Int64,
            turns=Int64,
            steepness=Float,
            margin_share=Float,
            least_gain=Float,
            guide=Int64,
            evaluator=Int64,
            root=Root,
            hashing=hashing,
            private=kernel.private,
            state=kernel.state,
            actions=kernel.actions,
            action=kernel.action,
            log=kernel.log,
            policy_states=array_of(kernel.policy_state, 2),
            perturbed_guides=array_of(kernel.policy_state, self._perturbations),
            tree=Tree,
        )
        names = kernel.names() | {
            "Searcher": self._searcher,
            "searcher_at": record_at(self._searcher),
            "Hashing": hashing,
            "IN_VIEW": in_view,
        }
        bound = partial(specialise, game=kernel.name, names=names, inline=True)
        names["key_size"] = kernel.key_size or bound(keys.whole_size)
        names["forget"] = kernel.forget or bound(templates.forget_all)
        for template in (
            keys.hashed_word,
            keys.key_of,
            templates.reset_policy,
            templates.score,
            templates.judged_score,
            templates.simulate,
            templates.pick_favourites,
            templates.pick_candidates,
        ):
            names[template.__name__] = bound(template)
        self._choose = specialise(templates.search, kernel.name, names)

    def policy(self, name: str, simulations: int, guides: Sequence[Policy], side: int) -> Policy:
        """`guides` has the guide as it plays each side."""
        perturbed_guides = [
            _perturbed(self._kernel, guides[side].settings, number) for number in range(self._perturbations)
        ]

        def new_searcher() -> Any:
            searcher, rollouts = self._searcher.new(), self._kernel.rollouts
            searcher.simulations, searcher.guide = simulations, address_of_kernel(guides[side].choose)
            searcher.turns, searcher.steepness = rollouts.turns, rollouts.steepness
            searcher.margin_share, searcher.hashing = rollouts.margin_share, self._hashing
            searcher.log.in_search = True
            searcher.predictable_sides = set_of(0, 1) if guides[side].choose is self._kernel.predictable_policy else 0
            if guides[side].has_learned:
                searcher.turns, searcher.least_gain = rollouts.learned_turns, _LEAST_GAIN
            for each, guide in enumerate(guides):
                searcher.policy_states[each].settings = guide.settings
            for policy_state, settings in zip(searcher.perturbed_guides, perturbed_guides, strict=True):
                policy_state.settings = settings
            return searcher

        address_of_kernel(guides[side].choose)
        return Policy(name, self._choose, guides[side].settings, simulations, new_searcher, guides[side].new_evaluator)


def _perturbed(kernel: Kernel, settings: Any, number: int) -> Any:
    dice, perturbed = random.Random(number), copy_of(settings)
    for name, setting in kernel.settings.tuned().items():
        perturbed[name] = setting.clipped(float(settings[name]) * _WIDEST_FACTOR ** (2 * dice.random() - 1))
    return perturbed


search_for = one_per_game(Search)
