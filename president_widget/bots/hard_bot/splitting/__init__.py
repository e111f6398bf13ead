"""Hard for games with runs, poker hands or odd cards, where a hand can be split in many ways."""
