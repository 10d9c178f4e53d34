"""Which cards and mechanics cause the result?"""
