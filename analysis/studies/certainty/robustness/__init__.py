"""Does the verdict hold under other readings and card values? Which matter most?"""
