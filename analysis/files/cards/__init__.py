"""Card tables: reading a user's, laying it over the shipped one, and writing one to edit."""
