"""Minesweeper on the Train tab."""
