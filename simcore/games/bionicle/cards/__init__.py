"""Cards and squads: reading, checking, editing and packing them."""
