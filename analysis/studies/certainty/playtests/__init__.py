"""Do real games agree with the simulation?"""
