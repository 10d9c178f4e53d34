"""Which policy weights play this side best?"""
