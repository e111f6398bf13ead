"""Where Master cannot search, Expert stands in for it, and everything that names it says so."""

from ...games.rules import Rules


def why_as_expert(rules: Rules) -> str | None:
    """Why Master plays as Expert here, if it does. This loads the compiled engine."""
    from ...compiled.instances import why_unavailable

    if not all(rule._is_data for rule in rules.extra):
        return "Master plays, and counts, as Expert: it cannot search under a HouseRule class."
    lacking = why_unavailable()
    return lacking and f"Master plays, and counts, as Expert. {lacking}"


def playing_as(bot: str, rules: Rules) -> str:
    """The name of the built-in bot whose moves this one makes."""
    return "expert" if bot == "master" and why_as_expert(rules) else bot


def name_under(bot: str, rules: Rules) -> str:
    """A built-in bot's name in results, such as "hard" or "master as expert"."""
    actual = playing_as(bot, rules)
    return bot if actual == bot else f"{bot} as {actual}"
