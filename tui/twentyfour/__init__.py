"""The 24 tab."""
