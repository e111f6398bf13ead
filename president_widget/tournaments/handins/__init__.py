"""Find the bot in what a student hands in. Files are read here, and never run."""
