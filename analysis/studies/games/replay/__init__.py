"""What happened in one game? It is drawn, and told in words."""
