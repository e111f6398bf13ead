"""Master: it tries Expert's best moves on imagined deals. See docs/master.md."""
