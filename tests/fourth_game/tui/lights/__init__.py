"""The Lights tab."""
