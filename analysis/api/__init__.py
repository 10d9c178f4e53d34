"""The Python face of the registry: a function for each study."""
