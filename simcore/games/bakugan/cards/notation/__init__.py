"""The notation of docs/bakugan-effects.md: text to instructions, and instructions to English."""
