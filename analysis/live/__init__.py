"""One game, played by hand against a bot."""
