"""Teaches a player by playing: what it practises on, whom it meets, and the loop itself."""
