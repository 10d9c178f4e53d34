"""How well can this be played?"""
