"""The ways of playing games that studies share: paired trials, fields, cross-play and searches for lists."""
