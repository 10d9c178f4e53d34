"""The designer's app: a thin face on the registry of studies."""
