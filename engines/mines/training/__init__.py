"""Drills of Minesweeper: positions that arise in play, and those of the player's own mistakes."""
