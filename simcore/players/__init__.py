"""Who decides: a game's own policies, the search, and users' policies."""
