"""A tournament's page. `js/src/page/results.ts` styles it and opens its replays."""

from collections.abc import Iterable, Iterator, Sequence
from math import isfinite

from ...experiments.estimates import Estimate
from ...game.game import match_of
from ...game.secrets import open_moves
from ...render.markup import escape
from ...render.reports import EstimateCell, quantity
from ...rules import describe
from ...rules.nearest import game_name
from ...tournaments.highlights import Highlight, highlights
from ...tournaments.results import Fault, Results
from .document import Page, inert
from .export import checked_title
from .replay import replay_page

_LABEL = "Tournament results"
# Past this, neighbours have met too seldom for a share to say much, and the table is a wall.
_MOST_HEAD_TO_HEAD = 60


def results_html(results: Results, title: str | None) -> str:
    title = checked_title(title) or _LABEL
    writer = _ResultsWriter(results)
    body = "\n".join(["<main>", *writer.sections(), "</main>"])
    hole = {"the replay's data": None}
    shell = Page("President: a replay", hole, "replay").html().split(inert(hole))
    data = {"shell": shell, "replays": writer.replays}
    return Page(_LABEL, data, "results", body=body).html(title)


class _ResultsWriter:
    def __init__(self, results: Results) -> None:
        self._results = results
        self.replays: list[dict[str, str]] = []

    def sections(self) -> Iterator[str]:
        results = self._results
        yield _section(f"Ranking: {results._heading()}", self._ranking(), _note(results._note()))
        if results.not_entered:
            reasons = ((item, why, "") for item, why in results.not_entered.items())
            yield _section("Not entered", _rows(("Item", "Why"), reasons))
        playing = [name for name in results.ranking if name not in results.retired]
        if games := list(map(self._highlight, highlights(results._book, playing))):
            yield _section("Games to watch", f'<div class="games">{"".join(games)}</div>')
        if len(results.ranking) > 1:
            yield _section("Head to head", *self._head_to_head())
        yield _section("Faults", *(list(self._faults()) or [_paragraph("No entry made a fault.")]))
        listings = map(results._listing, sorted(results.ranking, key=str.casefold))
        if files := [(each.name, each.file, each.note) for each in listings if each.file]:
            yield _section("What was entered", _rows(("Entry", "File"), files))
        yield _section("Terms", _paragraph(self._terms()), self._rules())

    def _ranking(self) -> str:
        results = self._results
        points = list(results.points.values())
        ends = [0, *(end for p in points for end in (p.low, p.value, p.high) if isfinite(end))]
        cells = zip(results._ranks(), *results._columns(), strict=True)
        rows = []
        for index, (rank, gained, won) in enumerate(cells):
            name = results.ranking[index]
            style = "retired" if name in results.retired else "" if rank.isdigit() else "tied"
            remarks = escape(results._remarks(name))
            link = f'<a href="#faults-{index}">{remarks}</a>' if remarks else ""
            rows.append(
                f'<tr class="{style}"><td class="figure">{rank}</td><th scope="row">{escape(name)}'
                f"</th>{_figure(gained)}{_range(points[index], min(ends), max(ends))}"
                f"{_figure(won)}<td>{link}</td></tr>"
            )
        head = (
            '<th class="figure">Rank</th><th>Entry</th><th class="figure">Points</th>'
            '<td class="range"></td><th class="figure">Wins</th><th>Faults</th>'
        )
        return _table("ranking", head, rows)

    def _head_to_head(self) -> Iterator[str]:
        names, shares = self._results.ranking[:_MOST_HEAD_TO_HEAD], self._results.head_to_head
        head = "".join(f'<th title="{escape(n)}">{rank}</th>' for rank, n in enumerate(names, 1))
        rows = (
            f'<tr><th scope="row">{rank}. {escape(name)}</th>'
            f"{''.join(_share(shares[name].get(other), other) for other in names)}</tr>"
            for rank, name in enumerate(names, 1)
        )
        yield _table("matrix", f"<td></td>{head}", rows)
        yield _note(
            "Of 100 rounds at one table, how often the row had a better place than the column. "
            "A cell has a colour where its 95% interval leaves out 50."
            + (f" These are the first {len(names)} entries." if len(names) < len(shares) else "")
        )

    def _highlight(self, highlight: Highlight) -> str:
        title, story, games = highlight
        buttons = [
            self._button(f"Watch {name}" if len(games) > 1 else "Watch", title, name, game)
            for name, game in games.items()
        ]
        return f"<article><h3>{title}</h3>{_paragraph(story)}{''.join(buttons)}</article>"

    def _faults(self) -> Iterator[str]:
        results = self._results
        for index, name in enumerate(results.ranking):
            if results.fault_counts[name]:
                why, faults = results.retired.get(name), results._first_faults(name)
                yield (
                    f'<details id="faults-{index}"><summary><b>{escape(name)}</b> '
                    f"<small>{escape(results._remarks(name))}</small></summary>"
                    + (_paragraph(f"{why} So it was retired.") if why else "")
                    + "".join(self._fault(name, fault) for fault in faults)
                    + "</details>"
                )

    def _fault(self, name: str, fault: Fault) -> str:
        count = self._results.fault_counts[name][fault.kind]
        parts = [f"<h3>{fault.kind}{f': the first of {count:,}' if count > 1 else ''}</h3>"]
        parts += map(_paragraph, (fault.message, fault.situation))
        if fault.traceback:
            parts.append(f'<pre tabindex="0">{escape(fault.traceback)}</pre>')
        if fault.game is not None:
            start = open_moves(fault._match(fault.game))
            title = "Just before the fault"
            parts.append(self._button("Open the position", title, name, fault.game, start))
        return f"<article>{''.join(parts)}</article>"

    def _button(self, label: str, title: str, name: str, game: int, start: int = 0) -> str:
        match, names = match_of(self._results.game(game)), self._results.seating(game)
        heading = f"{game_name(match.rules)} · Game {game:,}"
        data = replay_page(match, None, None, names, heading).data
        data |= {"start": start, "home": names.index(name)}
        self.replays.append({"title": f"{title}: {name}", "data": inert(data)})
        return f'<button value="{len(self.replays) - 1}">{escape(label)}</button>'

    def _terms(self) -> str:
        results, terms = self._results, self._results._book.head.terms
        # With the seed, an entry could be changed to know the deals that are still to come.
        seed = "" if results.interrupted else f" The seed was {results.seed}."
        return (
            f"{quantity(results.rounds // terms.rules.players, 'deal')} in all, each played once "
            f"from every seat, with {terms.seconds:g} s for a move and {terms.memory:,} MB for an "
            f"entry. After a fault the referee passed, or else made the first legal move.{seed}"
        )

    def _rules(self) -> str:
        parts = [
            f"<h3>{escape(heading)}</h3><ul>{''.join(f'<li>{escape(s)}</li>' for s in lines)}</ul>"
            for heading, lines in describe.sections(self._results.rules).items()
        ]
        summary = f"<summary>The rules: {escape(game_name(self._results.rules))}</summary>"
        return f"<details>{summary}{''.join(parts)}</details>"


def _section(heading: str, *parts: str) -> str:
    return f"<section><h2>{escape(heading)}</h2>{''.join(parts)}</section>"


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text.strip() else ""


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def _table(style: str, head: str, rows: Iterable[str]) -> str:
    return (
        f'<div class="scroll" tabindex="0"><table class="{style}"><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )


def _rows(headings: Sequence[str], rows: Iterable[tuple[str, str, str]]) -> str:
    """A table in which each row has a name, a text and perhaps a note under that."""
    lines = (
        f'<tr><th scope="row">{escape(name)}</th><td>{escape(text)}{note and _note(note)}</td></tr>'
        for name, text, note in rows
    )
    return _table("texts", "".join(f"<th>{heading}</th>" for heading in headings), lines)


def _figure(measure: EstimateCell) -> str:
    return f'<td class="figure">{measure.value} <small>{measure.margin}</small></td>'


def _range(points: Estimate, least: float, most: float) -> str:
    def at(value: float) -> float:
        return 2 + 96 * (value - least) / (most - least or 1)

    marks = f'<hr style="left:{at(0):.1f}%">'
    if isfinite(points.margin):
        width = at(points.high) - at(points.low)
        marks += f'<i style="left:{at(points.low):.1f}%;width:{width:.1f}%"></i>'
    if isfinite(points.value):
        marks += f'<b style="left:{at(points.value):.1f}%"></b>'
    return f'<td class="range" aria-hidden="true">{marks}</td>'


def _share(share: Estimate | None, other: str) -> str:
    if share is None:
        return "<td></td>"
    side = "" if 0.5 in share else "ahead" if share.value > 0.5 else "behind"
    return (
        f'<td class="{side}" style="--depth:{0.1 + 0.7 * abs(share.value - 0.5):.0%}" '
        f'title="Against {escape(other)}: {share:.0%}">{100 * share.value:.0f}</td>'
    )
