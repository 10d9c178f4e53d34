"""Are these lists, and the --cards table, legal? If not, it exits with 1."""
