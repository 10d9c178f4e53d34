"""What games with cards share: reading an effect's notation, and editing and sampling lists."""
