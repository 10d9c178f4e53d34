"""Which mixes of cards win?"""
