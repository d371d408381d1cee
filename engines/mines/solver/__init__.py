"""How the odds are counted and a guess is chosen, behind `odds` and `guess`."""
