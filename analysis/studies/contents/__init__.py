"""What is in the game, and are my files right?"""
