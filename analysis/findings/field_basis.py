"""What a finding about one list against a field rests on."""

from typing import Any

from analysis.display.document import Table
from analysis.display.wording import joined, percent
from analysis.experiments.field import Field
from analysis.findings.basis import basis_dict, basis_table


def opponent_words(field: Field) -> str:
    """To follow "against"."""
    shares = field.shares()
    whom = next(iter(shares)) if len(shares) == 1 else f"a field of {len(shares)} {field.base.game.list_word}s"
    return f"{whom}, from both seats" if len({seat.side for seat in field.seats}) > 1 else whom


def field_basis_dict(field: Field) -> dict[str, Any]:
    names = {"lists": [field.name, *field.shares()], "policies": list(field.base.policies), "field": field.shares()}
    return basis_dict(field.everyone()) | names


def field_basis_table(field: Field, *more: tuple[str, str]) -> Table:
    shares, (own, other) = field.shares(), field.base.policies
    opponents = [f"{name} ({percent(share, 0)})" if len(shares) > 1 else name for name, share in shares.items()]
    policies = f"{own} on both sides" if own == other else f"{own} for {field.name}, and {other} against it"
    return basis_table(field.everyone(), *more, policies=policies, lists=f"{field.name} against {joined(opponents)}")
