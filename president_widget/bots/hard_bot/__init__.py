"""Hard, and Easy, which is Hard with whims."""
