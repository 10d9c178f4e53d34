"""The notation of docs/bionicle-effects.md: its grammar, what it is read into, and what has no meaning."""
