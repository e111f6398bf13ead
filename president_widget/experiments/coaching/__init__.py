"""What a move is worth, and what a round's moves cost."""
