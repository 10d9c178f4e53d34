"""Is a side overpowered? It plays until it can tell."""
