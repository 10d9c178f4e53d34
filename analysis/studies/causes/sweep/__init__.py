"""How does the result move with a card value or a rule, and where is the game fair?"""
