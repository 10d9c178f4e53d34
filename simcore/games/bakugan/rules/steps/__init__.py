"""The steps of an effect that move cards and cores."""
