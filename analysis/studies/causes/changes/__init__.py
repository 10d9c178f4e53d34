"""What did this version of the cards do to the whole game? It takes about six minutes."""
