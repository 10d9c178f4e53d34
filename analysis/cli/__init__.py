"""The `evenmatch` command: parse, call a study, show it."""
