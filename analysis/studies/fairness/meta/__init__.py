"""Is the whole game fair, with any lists that players could build? It takes up to nine minutes."""
