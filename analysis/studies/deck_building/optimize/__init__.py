"""What is the best list against the others, starting from the first? It takes about five minutes."""
