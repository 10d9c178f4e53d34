"""Which lists and choices win?"""
