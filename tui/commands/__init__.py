"""What every command shares, whichever game it belongs to."""
