"""All the commands, in the order that the help shows them."""

from analysis.cli import match_commands, balance_commands, list_commands, player_commands, batch_commands  # isort: skip
from analysis.cli.app import app

__all__ = ["app", "balance_commands", "batch_commands", "list_commands", "match_commands", "player_commands"]
