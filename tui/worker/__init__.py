"""The one process that does slow work."""
