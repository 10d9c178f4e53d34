"""A game that a user writes as one class, adapted to the contract."""
