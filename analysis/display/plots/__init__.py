"""Draws charts with matplotlib, in one style."""
