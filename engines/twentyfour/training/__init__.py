"""Drills of 24: hands by the idea that they need, and the player's own misses."""
