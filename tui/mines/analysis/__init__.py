"""The analysis board: any position, with what the solver makes of it as it changes."""
