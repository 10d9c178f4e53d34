"""Methods for questions about every list that could be built, and not just two."""
