"""The numbers that stand for bots and for results in calls of the module."""

BOT_NAMES = ("random", "lowest", "easy", "hard", "expert")
RANDOM, LOWEST, EASY, HARD, EXPERT = range(len(BOT_NAMES))
# As the index of a move: leave it to the bot.
OWN_CHOICE = -1
# What a call gives.
DONE, MORE, TOO_MANY_MOVES, IN_DOUBT = range(4)
