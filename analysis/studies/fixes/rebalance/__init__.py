"""What is the smallest change to the cards that makes the game fair? It takes up to five minutes."""
