"""An action with a name, a card, a target and a number, packed into the one number that the kernel offers."""

from collections.abc import Mapping
from typing import Any

from simcore.compiler.jit import for_any_types
from simcore.errors import KernelError
from simcore.kit.piles import ENTRY, NO_CARD

PLAY, CHOOSE = 0, 1
"""The names of an action that is offered without one: with a card, and without."""
UNNAMED = -1
BUY = "buy"
EACH_CARD = "{card}"
"""In the name of a mechanic, which then stands for one for each card."""
MOST_NAMES = 250
NAME, CARD = 2**8 - 1, 2**16 - 1
CARD_SHIFT, TARGET_SHIFT, NUMBER_SHIFT = 8, 24, 40
LARGEST_NUMBER = 8_000_000
NO_NUMBER = -LARGEST_NUMBER - 1
_TOO_LARGE = f"an action's number lies between {-LARGEST_NUMBER:,} and {LARGEST_NUMBER:,}"


def wordings_of(declared: Any) -> dict[str, str]:
    """By name, in the order of their numbers. An empty wording is made up from the name."""
    actions = declared.actions if isinstance(declared.actions, list | tuple | Mapping) else ()
    own = dict(actions) if isinstance(actions, Mapping) else dict.fromkeys(actions, "")
    return {"play": "", "choose": ""} | (own or {"pass": ""})


@for_any_types
def packed_action(name: int, card: int, target: int, number: int) -> int:
    if not NO_NUMBER <= number <= LARGEST_NUMBER:
        raise KernelError(_TOO_LARGE)
    name = name if name != UNNAMED else CHOOSE if card == NO_CARD else PLAY
    return name | card << CARD_SHIFT | target << TARGET_SHIFT | number << NUMBER_SHIFT


@for_any_types
def name_of(action: int) -> int:
    return action & NAME


@for_any_types
def card_of(action: int) -> int:
    return action >> CARD_SHIFT & CARD


@for_any_types
def target_of(action: int) -> int:
    return action >> TARGET_SHIFT & CARD


@for_any_types
def number_of(action: int) -> int:
    return 0 if action >> NUMBER_SHIFT == NO_NUMBER else action >> NUMBER_SHIFT


def unpacked(action: int) -> tuple[int, int, int, int | None]:
    """For Python. The number is None if it was not given."""
    number = action >> NUMBER_SHIFT
    cards = (action >> CARD_SHIFT & CARD, action >> TARGET_SHIFT & CARD)
    return action & NAME, *cards, None if number == NO_NUMBER else number


def with_name(name: int) -> tuple[int, int]:
    """A mask, and what it leaves of every such action, like the next two."""
    return NAME, name


def with_card(entry: int) -> tuple[int, int]:
    return ENTRY << CARD_SHIFT, entry << CARD_SHIFT


def with_number(number: int) -> tuple[int, int]:
    return -1 << NUMBER_SHIFT, number << NUMBER_SHIFT
