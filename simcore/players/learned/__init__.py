"""Players that have learned a game: a small network scores each legal action, and a second judges the position."""
