"""Runs the studies of a study file into a folder that resumes, and reads that folder back."""
