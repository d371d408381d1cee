"""The commands. Textual is imported only to open the app."""
