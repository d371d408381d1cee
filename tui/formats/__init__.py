"""Players' files, in and out."""
