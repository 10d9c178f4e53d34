"""Runs on disk, and on a cluster."""
