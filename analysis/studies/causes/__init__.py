"""Why does a side win, and what would change that?"""
