"""What a seed deals: cards, tiles, and sets of hands for a worksheet."""
