"""The one error that is the player's to mend."""


class InputError(ValueError):
    """Impossible settings or an unreadable file. The message is one line that names the cause."""
