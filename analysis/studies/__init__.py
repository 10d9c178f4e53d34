"""One question a module. Each returns a result with a frame, JSON, a plot and words."""
