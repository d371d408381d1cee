"""The Snake tab."""
