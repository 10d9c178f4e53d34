"""Which Bakugan energy choices win?"""
