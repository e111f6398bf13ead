"""Say why Master plays as Expert where it cannot search, and label it so."""

from collections.abc import Iterable

from ...rules.hooks import HouseRule, classes_among

STAND_IN = "Master as Expert"


def why_as_expert(house_rules: Iterable[HouseRule]) -> str | None:
    """Why Master plays as Expert here, if it does. This may load the compiled engine."""
    from ...compiled.instances import why_unavailable

    if classes_among(house_rules):
        return "Master plays, and counts, as Expert: it cannot search under a HouseRule class."
    lacking = why_unavailable()
    return lacking and f"Master plays, and counts, as Expert. {lacking}"


def label_under(label: str, house_rules: Iterable[HouseRule]) -> str:
    """A seat's label, such as "Hard", as people are shown it."""
    return STAND_IN if label == "Master" and why_as_expert(house_rules) else label
