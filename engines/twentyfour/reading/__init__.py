"""What people type: cards, targets and answers."""
