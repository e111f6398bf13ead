"""Hard and Easy. Start with `bot.py`."""
