"""Many matches, and their figures."""
