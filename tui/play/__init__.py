"""A game in progress, and its playback. Nothing here knows of a screen."""
