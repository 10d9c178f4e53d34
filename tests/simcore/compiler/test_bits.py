"""The sets of bits against Python's sets."""

from hypothesis import given
from hypothesis import strategies as st

from simcore.compiler.bits import contains, count_below, nth, only_lowest, set_of, without_lowest

MEMBERS = st.integers(0, 62)


@given(st.sets(MEMBERS, min_size=1), MEMBERS)
def test_each_function_gives_what_a_set_would(members, number):
    bits, (lowest, *others) = set_of(*members), sorted(members)
    assert contains(bits, number) == (number in members)
    assert (only_lowest(bits), without_lowest(bits)) == (2**lowest, sum(2**each for each in others))
    assert count_below(bits, number) == sum(each < number for each in members)
    assert [nth(bits, index) for index in range(len(members))] == [lowest, *others]
