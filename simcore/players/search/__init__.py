"""Information-set Monte Carlo tree search, for any game behind the contract.

Its *guide* is the policy that it sets out to better, and that plays its rollouts.
"""
