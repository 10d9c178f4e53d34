"""Plays games. Internal to evenmatch: the supported interface is the `analysis` package."""

# Imported first, so that it notes the sources before any kernel module is loaded.
from simcore.compiler import sources as sources
