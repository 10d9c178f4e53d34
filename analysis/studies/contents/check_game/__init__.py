"""Does a game of your own keep to the contract? If not, it exits with 1."""
