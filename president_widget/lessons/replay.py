"""Play a learner's saved solutions again, against the teacher's own copy of the lesson."""

from contextlib import suppress

from ..errors import PresidentError
from .lesson import Lesson
from .marks import Solved, outline_of
from .progress import Attempt, Progress, work_of
from .session import Session
from .steps.step import Step


def claimed_solutions(progress: Progress, lesson: Lesson) -> list[Solved | None]:
    """For each step, how `progress` says that it was solved. None where it is not marked done."""
    outline = outline_of(lesson)
    claims = work_of(progress).marks.solutions(outline)
    # Before format 4, a solution was kept only in the attempt that ended it.
    endings = {a.checksum: a for a in progress.of(lesson).attempts if a.outcome == "solved"}
    return [
        moves_up_to(endings[checksum], step) if claim == () and checksum in endings else claim
        for step, checksum, claim in zip(lesson.steps, outline.steps, claims, strict=True)
    ]


def solves(step: Step, solution: Solved) -> bool:
    """Whether this answer is right, or these moves meet the goal against the step's opponents."""
    session = Session(Lesson("Replay", [step]))
    with suppress(PresidentError):
        if step.question:
            session.answer(solution)
        else:
            for move in solution:
                session.play(move)
    return session.progress.solved["Replay"][0]


def moves_up_to(attempt: Attempt, step: Step) -> Solved:
    """The learner's moves in the step, to this attempt. Empty if its position cannot be read."""
    with suppress(PresidentError):
        game = attempt.game(step.start.match.rules.extra)
        since = game.history[step.start.match.decisions :]
        return (*(str(made.move) for made in since if made.seat == step.start.seat), attempt.move)
    return ()
