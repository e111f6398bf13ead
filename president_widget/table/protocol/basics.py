"""Cards, ranks and actions, as the other shapes write them."""

from typing import Literal, TypeAlias

# "7H", "10S", "JK" or "RJ"; "12" or "JESTER" from Dalmuti's deck; or "back" for a card that the
# viewer may not see. In a play, a wild card may say what it stands for: "JK=6H" or "2S=8".
Card: TypeAlias = str
# A card without its suit: "7", "10", "JK".
Rank: TypeAlias = str
# A `When` rule as its data, or a part of that.
RuleData: TypeAlias = dict[str, object]
Value: TypeAlias = "bool | float | str | list[Value] | RuleData | None"
# The start screen's choices, by `Field.key`.
Options: TypeAlias = dict[str, Value]

# "new_match" opens the start screen, "resume" is its Continue, and "close_setup" goes back from it
# to the match on the table. "hint" changes no cards, and its reply has a `Hint`. "back", "next"
# and "retry" belong to lessons and to "practise". "erase" clears the record.
Action: TypeAlias = Literal[
    "next_round",
    "end_match",
    "play_again",
    "new_match",
    "resume",
    "practise",
    "erase",
    "close_setup",
    "uncover",
    "step",
    "undo",
    "hint",
    "back",
    "next",
    "retry",
]
# What works only while the snapshot offers it.
Offered: TypeAlias = Action | Literal["analyse", "odds", "review", "history", "report"]
