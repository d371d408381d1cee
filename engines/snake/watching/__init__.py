"""Searches that can be stopped after any step, and looked at."""
