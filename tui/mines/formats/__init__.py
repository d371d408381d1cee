"""Minesweeper's files: positions, boards and replays."""
