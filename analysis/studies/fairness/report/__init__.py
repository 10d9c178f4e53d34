"""The main answers on one page, to open offline or to mail. It takes about five minutes."""
