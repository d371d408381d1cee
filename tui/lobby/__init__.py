"""Playing together: the Lobby tab, races, watching and standings. It serves every game and names none."""
