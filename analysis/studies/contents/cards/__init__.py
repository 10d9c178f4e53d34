"""Which cards are there? --out writes a table that --cards reads."""
