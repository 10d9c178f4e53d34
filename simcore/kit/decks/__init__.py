"""What makes a deck legal in a user's game, and building decks within that."""
