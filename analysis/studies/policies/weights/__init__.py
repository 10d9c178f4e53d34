"""What does a policy weigh? --out writes a file that --policy reads."""
