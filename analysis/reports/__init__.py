"""What a report is made of, and its page: one HTML file that holds its own style, script and plots."""
