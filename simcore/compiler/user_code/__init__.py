"""Compiles what users write: policies, and the functions of their own games."""
