"""The puzzle files are what the script makes of the games that they name."""

import re

import pytest

from president_widget.lessons import files
from tools.training.find_puzzles import LEVELS, choose, lesson_text, puzzles_in


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.title)
def test_each_puzzle_is_found_again_in_its_game(level):
    text = files.course()[level.file[3:-5]].read_text("utf-8")
    named = [(int(s), int(d)) for s, d in re.findall(r"Seed (\d+), decision (\d+)", text)]
    found = [next(p for p in puzzles_in(seed) if p.decision == at) for seed, at in named]
    assert lesson_text(level, found) == text
    assert len(choose(found, level, set())) == len(found)
