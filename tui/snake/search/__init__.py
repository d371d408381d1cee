"""Watch the search: a screen that stops the snake, and plays the search for its route."""
