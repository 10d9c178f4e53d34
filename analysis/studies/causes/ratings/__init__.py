"""Which cards of the whole pool are too strong, or never worth taking? It takes about four minutes."""
