"""The player's record at the table: finished matches, ratings and the practice of mistakes."""
