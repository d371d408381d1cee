"""Training, for any game: drills, ratings, and the choice of what comes next."""
