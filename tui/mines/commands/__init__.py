"""`puzzle-tui mines` and its commands."""
