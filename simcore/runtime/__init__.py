"""Plays the games of a match: the compiled loop, the runner of one thread, and the executors that share games out."""
