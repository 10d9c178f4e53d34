"""Does the verdict hold as the players get better? It takes a few minutes."""
