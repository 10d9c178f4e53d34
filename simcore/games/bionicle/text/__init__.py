"""Effects and games in words."""
