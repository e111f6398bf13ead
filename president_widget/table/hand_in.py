"""The file that a learner downloads from a lesson, for the teacher's gradebook."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

from ..lessons.progress import progress_data
from .learner import Learner

if TYPE_CHECKING:
    from .protocol import WorkFile

# Two such parts of three bytes a letter fit in any system's file names.
_MOST_LETTERS = 40
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|\x00-\x1f\x7f]')


def work_file(learner: Learner) -> WorkFile:
    """It holds all the lessons, since Next leads from one of the course into the following."""
    progress, lesson = learner.progress(), learner.session.lesson
    marks = zip(lesson.steps, progress.of(lesson).solved[lesson.name], strict=True)
    tasks = [is_solved for step, is_solved in marks if step.task]
    parts = filter(None, map(_for_file_name, [progress.learner or "", lesson.title]))
    return {
        "learner": progress.learner,
        "solved": sum(tasks),
        "tasks": len(tasks),
        "name": f"{' - '.join(parts) or 'progress'}.json",
        "text": json.dumps(progress_data(progress)),
    }


def _for_file_name(text: str) -> str:
    """A dot at the start would hide the file."""
    return " ".join(_NOT_IN_FILE_NAMES.sub(" ", text).split())[:_MOST_LETTERS].strip(". ")
