"""What does this change do? The other options describe the baseline."""
