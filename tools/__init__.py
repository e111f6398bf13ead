"""What builds the project, and is never shipped."""
