"""The odds of who holds which cards, from what one seat knows."""
