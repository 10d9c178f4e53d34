"""What each page asks of the server."""
