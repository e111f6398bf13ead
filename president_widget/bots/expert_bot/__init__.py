"""Expert: a network that was trained by self-play."""
