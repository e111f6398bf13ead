"""What a table writes to the store as a match goes on, and how a stored match opens again."""
