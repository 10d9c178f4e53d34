"""The report: one HTML file that holds its own style, script and plots."""
