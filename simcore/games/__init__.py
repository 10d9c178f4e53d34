"""One folder a game. Only `simcore.registry` imports them."""
