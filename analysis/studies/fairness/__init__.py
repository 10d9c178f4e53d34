"""Is the game fair?"""
