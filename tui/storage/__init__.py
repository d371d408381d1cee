"""The SQLite store: settings, games and records."""
