"""Information-set Monte Carlo tree search, for any game behind the contract."""
