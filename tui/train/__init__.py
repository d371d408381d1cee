"""The Train tab: lessons, rated drills and the player's own mistakes, for every game that offers them."""
