"""Where the mines go, and where a board starts."""
