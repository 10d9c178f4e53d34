"""Cards as sentences name them."""

from analysis.specs.setup import Setup
from simcore.contract.cards import Card


def card_name(setup: Setup, card: Card) -> str:
    """With its id, if another card has the same name."""
    return card.name if len(setup.cards.table.named(card.name)) <= 1 else f"{card.name} ({card.id})"
