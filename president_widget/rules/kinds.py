"""The kinds of play: their names, their words and their sizes."""

from collections.abc import Container

from ..core.tables import MAX_CARDS

# In the order of the core's numbers, which start at 1.
KIND_WORDS = {
    "set": "a set",
    "run": "a run",
    "multi_run": "a run of sets",
    "two_pairs": "two pairs",
    "straight": "a straight",
    "flush": "a flush",
    "full_house": "a full house",
    "four_plus_one": "four plus one",
    "straight_flush": "a straight flush",
}
KINDS = tuple(KIND_WORDS)
SIZES_OF_KIND: dict[str, Container[int]] = dict.fromkeys(KINDS, (5,)) | {
    "set": range(1, MAX_CARDS),
    "run": range(3, 14),
    "multi_run": {width * length for width in range(2, 16) for length in range(3, 14)},
    "two_pairs": (4,),
}


def kind_number(kind: str) -> int:
    return KINDS.index(kind) + 1
