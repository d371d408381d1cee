"""24 on the Train tab."""
