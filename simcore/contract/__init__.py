"""What a game fulfils. It is plain Python and numpy, and imports no other folder of simcore."""
