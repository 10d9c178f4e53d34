"""Pig: the smallest example of the game contract, and a game with exact answers."""
