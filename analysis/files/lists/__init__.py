"""Squads, decks and collections, as text or as tables."""
