"""Hints and reviews: the solver's answers with their reasons."""
