"""The `default` policy: it previews what a card's steps would do, and values that in cards of life."""
