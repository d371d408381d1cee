"""The Records tab."""
