"""`puzzle-tui 24`, a file for each command."""
