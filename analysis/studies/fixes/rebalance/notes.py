"""A patch as its changes in words, as options for a command, and as card tables."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.display.wording import joined
from analysis.files.cards.frames import card_frame, write_cards
from analysis.files.output import TABLE_SUFFIXES, whole_file
from analysis.findings.card_names import card_name
from analysis.specs.commands import for_a_shell
from analysis.specs.setup import Setup
from analysis.studies.fixes.rebalance.patches import Patch, changes_of, patched_rules, rule_strings, with_patch
from analysis.studies.fixes.rebalance.search import MOST_PATCHES
from simcore.errors import warn

if TYPE_CHECKING:
    import pandas as pd

_CARD_TABLES = tuple(suffix for suffix in TABLE_SUFFIXES if suffix != ".parquet")


def table_paths(out: Path) -> list[Path]:
    """A card table for each patch: fix.csv, fix-2.csv and fix-3.csv. Empty if `out` is no card table."""
    if out.suffix.lower() not in _CARD_TABLES:
        return []
    return [out, *(out.with_stem(f"{out.stem}-{number}") for number in range(2, MOST_PATCHES + 1))]


def card_strings(patch: Patch, setup: Setup) -> list[str]:
    return list(map(str, changes_of(patch, setup)))


def in_words(patch: Patch, setup: Setup) -> str:
    """To follow "change"."""
    table = setup.cards.table
    cards = (
        f"{card_name(setup, table.find(each.card))}'s {each.column} from {each.before!r} to {each.after!r}"
        for each in changes_of(patch, setup)
    )
    rules = (f"the rule {name} from {setup.rules[name]} to {value}" for name, value in patched_rules(patch).items())
    return joined([*cards, *rules])


def as_options(patch: Patch, setup: Setup) -> str:
    flags = (("--set", card_strings(patch, setup)), ("--rule", rule_strings(patch)))
    return " ".join(f"{flag} {for_a_shell(each)}" for flag, values in flags for each in values)


def card_table(patch: Patch, setup: Setup) -> "pd.DataFrame":
    """The cards that differ from the shipped ones, the user's own changes included."""
    return card_frame(setup.game, with_patch(setup, patch, reads_lists=False).cards.table, only_changed=True)


def write_tables(patches: Sequence[Patch], setup: Setup, paths: Sequence[Path]) -> list[Path]:
    """Returns the files that it wrote."""
    for path, patch in zip(paths, patches, strict=False):
        with whole_file(path, keeps_a_backup=True) as temporary:
            write_cards(setup.game, setup.cards.table, card_table(patch, setup), temporary)
        if rules := rule_strings(patch):
            warn(f"{path}: a card table cannot hold a rule, so play it with --rule {' --rule '.join(rules)}")
    for stale in filter(Path.exists, paths[len(patches) :]):
        warn(f"{stale} is from an earlier run, and is no patch of this one")
    return list(paths[: len(patches)])
