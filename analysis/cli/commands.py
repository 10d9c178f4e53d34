"""All the commands, in the order that the help shows them."""

from analysis.cli import match_commands, player_commands
from analysis.cli.app import app

__all__ = ["app", "match_commands", "player_commands"]
