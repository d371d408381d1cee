"""`puzzle-tui snake` and its commands."""
