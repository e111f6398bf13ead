"""`tournament`: the experiment, with a result that can also write its page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from ..experiments.tournaments import saved
from ..experiments.tournaments.entries.field import EntryLike
from ..experiments.tournaments.referee import prepare, run
from ..experiments.tournaments.results import Results
from ..games.rules import Rules


class Tournament(Results):
    """The result of `tournament`. `ranking` is the names, best first, with the `retired` last.

    By name, `points` and `wins` are an `Estimate` per round. `head_to_head[a][b]` is the share of
    their rounds together in which `a` had the better place. `ties` is the pairs of neighbours
    that cannot be told apart. `faults` has the first ten `Fault`s of each kind, `fault_counts`
    counts them all, and `retired` says why an entry was retired.

    Each entry played at least `deals` deals, and `rounds` is the total of all tables. `rules` and
    `seed` are those used. After an interrupt, `interrupted` is true.
    """

    def export_html(self, path: str | PathLike[str], *, title: str | None = None) -> Path:
        """Write one page that needs no network: the ranking, the faults and some replays.

        An earlier page at `path` is replaced. Any other file there is kept, and the call refused.
        """
        from .pages.files import write_page
        from .pages.results import results_html

        write_page(path, results_html(self, title))
        return Path(path).expanduser()


def tournament(
    entries: Mapping[str, EntryLike]
    | Sequence[EntryLike | Mapping[str, EntryLike]]
    | str
    | PathLike[str],
    rules: Rules | str | None = None,
    *,
    deals: int | None = None,
    seconds: float | None = None,
    memory: int | None = None,
    yardsticks: str | Sequence[str] = (),
    seed: int | None = None,
    jobs: int | None = None,
    resume: Tournament | str | PathLike[str] | None = None,
    progress: bool = True,
) -> Tournament:
    """Rank bots, each in a process of its own that is sent only its view. That is no sandbox.

    `entries` is a folder of .py files that define `bot(view)`, a list, or a dict by name. An entry
    is a function, a .py file, a command as a list, or a built-in bot's name. `yardsticks` are
    built-in bots to rank among them. Each plays `deals` deals (500), once from every seat, with
    `seconds` for a move (0.5) and `memory` megabytes (1,000).

    One seed gives the same result with any `jobs` (as in joblib; by default up to four cores), if
    no entry runs out of time or memory. An interrupt keeps the finished deals. `resume` takes
    such a result or its file, and plays on under its terms.
    """
    earlier = resume._journal if isinstance(resume, Results) else None
    if not isinstance(resume, Results | None):
        earlier = saved.load(resume)
    given = {"rules": rules, "deals": deals, "seconds": seconds, "memory": memory, "seed": seed}
    field, journal = prepare(entries, yardsticks, earlier, **given)
    run(field, journal, jobs, progress)
    return Tournament(journal)
