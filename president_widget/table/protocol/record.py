"""The player's record. Times are in seconds since 1970."""

from typing import TypedDict

# --- On the start screen


class Unfinished(TypedDict):
    key: str
    # "Classic · Round 2 of 5"
    heading: str
    opponents: str
    # When it was last played, or 0 if that is not known.
    time: float
    # The user's code that must be supplied first, as a sentence.
    needs: str | None
    # Whether a new deal would take its place.
    next_to_go: bool


class Level(TypedDict):
    rating: int
    provisional: bool
    # The label of the difficulty whose rating is nearest.
    suggested: str


# --- Replies


class FinishedMatch(TypedDict):
    key: str
    time: int
    game: str
    players: int
    opponents: str
    rounds: int
    # "won", "lost" or "shared screen"
    result: str
    place: int
    points: int
    unaided: bool


class RatingChart(Level):
    game: str
    rounds: int
    # A time and a rating for each of the latest rounds, oldest first, after the rating before them.
    trail: list[list[int]]
    bots: dict[str, int]


class PracticeCounts(TypedDict):
    due: int
    later: int
    learned: int
    # When the first of the `later` ones is due.
    next: int | None


class PlayerRecord(TypedDict):
    # Latest first, and at most `limit`.
    matches: list[FinishedMatch]
    limit: int
    # The game last played comes first.
    ratings: list[RatingChart]
    practice: PracticeCounts


class Rated(TypedDict):
    """The rating after a round, and how far that round moved it."""

    rating: int
    change: int


class FinishedRound(TypedDict):
    round: int
    title: str
    tier: int
    points: int
    rated: Rated | None


class FinishedRounds(TypedDict):
    rounds: list[FinishedRound]
    can_review: bool
