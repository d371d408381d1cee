"""The SSH server: `server` listens, `login` admits, `session` relays, `nursery` forks the players."""
