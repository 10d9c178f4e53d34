"""The counted shares of branches."""

import re
import runpy

import pytest

from simcore.compiler.branches import Branches
from tests.support import match_of


def branches_of(file, lines):
    file.write_text("\n".join(["def rule(a, b):", *lines, ""]))
    named = Branches("rules", runpy.run_path(file)["rule"].__code__)
    return [named.next_on(number) for number, line in enumerate(lines, 2) if "if" in line]


def test_an_edit_renames_only_the_branches_on_its_own_line(tmp_path):
    before = branches_of(tmp_path / "before.py", ["    if a: b += 1", "    if b: a += 1", "    if a: b += 1"])
    after = branches_of(tmp_path / "after.py", ["  a += 1", "  if a: b += 1", "  if b > 1: a += 1", "  if a: b += 1"])
    assert len(set(before)) == 3
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bakugan", "bionicle"])
def test_the_shares_still_fit_the_kernels(game):
    """If this fails, run scripts/count_branches.py. Without any shares, the code holds only a few weights."""
    (compiled,) = match_of(game, policy="default").policies[0].choose.entry_point.overloads.values()
    assert len(re.findall('"branch_weights"', str(compiled.library._get_module_for_linking()))) > 150
