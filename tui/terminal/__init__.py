"""What stands between Textual and a real terminal, which can be slow, noisy or gone."""
