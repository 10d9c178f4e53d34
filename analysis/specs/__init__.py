"""What was asked for, once it is checked: typed options, a match, and variants of it."""
