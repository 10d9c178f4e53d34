"""Counts, intervals and stopping."""
