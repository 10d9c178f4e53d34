"""How do the bots play?"""
