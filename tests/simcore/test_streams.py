from collections import Counter

import numpy as np
from scipy.stats import binomtest, chisquare

from simcore.runtime.streams import Stream, below, derive, open_stream


def draws(luck, purpose, turn, limit, count):
    stream = Stream.new()
    open_stream(stream, luck, purpose, turn)
    return [below(stream, limit) for _ in range(count)]


def test_draws_have_no_modulo_bias():
    # Without rejection, 2**32 = 2 * limit + 2**30 would make every third number a third less likely.
    counts = Counter(draw % 3 for draw in draws(1, 0, 0, 3 * 2**29, 6000))
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_pairs_of_dice_are_independent_across_draws_purposes_turns_and_games():
    lucks = [derive(7, game) for game in range(2000)]
    first = [draws(luck, 0, 1, 6, 1)[0] for luck in lucks]
    others = (
        [draws(luck, 0, 1, 6, 2)[1] for luck in lucks],
        [draws(luck, 1, 1, 6, 1)[0] for luck in lucks],
        [draws(luck, 0, 2, 6, 1)[0] for luck in lucks],
        first[1:] + first[:1],
    )
    for second in others:
        assert chisquare(np.bincount(np.array(first) * 6 + second, minlength=36)).pvalue > 0.001


def test_the_luck_of_neighbouring_games_differs_in_half_its_bits():
    changed = sum(((derive(1, game) ^ derive(1, game + 1)) % 2**64).bit_count() for game in range(500))
    assert binomtest(changed, 500 * 64).pvalue > 0.001
