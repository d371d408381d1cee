"""The Mines tab."""
