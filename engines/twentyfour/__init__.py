"""The 24 game."""
