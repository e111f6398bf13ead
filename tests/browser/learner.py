"""A new learner at a table in any host, who goes wrong before going right."""

from playwright.sync_api import expect

from president_widget import Lesson
from president_widget.lessons import Session
from president_widget.rules.presets import PRESETS

COUSINS = [name for name in Lesson.names() if name in PRESETS]
COURSE = Lesson.names()[: Lesson.names().index(COUSINS[0])]


def make_move(table, text):
    """Tap each card of a move once, as a learner would, then confirm."""
    if text == "pass":
        return table.click("Pass")
    hand, tapped = table.hand(), []
    for word in text.split():
        name = word.partition("=")[0]
        # The page knows Dalmuti's "JK" by the name of its picture.
        name = "JESTER" if name == "JK" and "JESTER" in hand else name
        fitting = (n for n, card in enumerate(hand) if name in (card, rank_of(card)))
        tapped.append(next(n for n in fitting if n not in tapped))
    for n in tapped:
        table.cards.nth(n).click()
    assert table.picked() == [hand[n] for n in sorted(tapped)]
    return table.click("Revolt") if table.button("Revolt").count() else table.play()


def rank_of(card):
    return card.rstrip("CDHS")


def wrong_move(twin):
    """A move that fails the step at once, found on a twin of the page's session."""
    for move in list(twin.game.legal_moves):
        twin.play(move)
        status = twin.state()["status"]
        twin.retry()
        if status == "failed":
            return " ".join(card.rank for card in move.cards) or "pass"
    return None


def solve(table, twin, moves):
    """Go wrong first, where one can. Returns whether one could."""
    task = table.root.locator(".task")
    if wrong := wrong_move(twin):
        make_move(table, wrong)
        twin.play(wrong)
        expect(task).to_contain_text(f"Not quite. {twin.state()['feedback']}")
        table.click("Try again")
    for move in moves:
        make_move(table, move)
    expect(task).to_contain_text("Solved.")
    return bool(wrong)


def complete_course(table, after_lesson=lambda name: None):
    """Go through every step of the course. Returns the number of wrong moves made."""
    twin, slips = Session(Lesson.load(COURSE[0])), 0
    for name in COURSE:
        for step, solution in zip(twin.lesson.steps, twin.lesson.check(), strict=True):
            expect(table.root.locator(".lecture")).to_contain_text(step.text.split("\n")[0])
            if step.goal:
                slips += solve(table, twin, solution.moves)
            table.click("Next")
            twin.next()
        after_lesson(name)
    return slips
