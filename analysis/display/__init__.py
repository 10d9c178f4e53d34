"""Results for the eye: the terminal, notebooks and plots."""
