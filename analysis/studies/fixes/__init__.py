"""How can it be made fair?"""
