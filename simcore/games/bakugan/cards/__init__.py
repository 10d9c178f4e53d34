"""Cards and decks: reading, checking, editing and packing them."""
