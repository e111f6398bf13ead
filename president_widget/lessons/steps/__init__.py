"""The parts of a step: its position, its goal, and the words for its moves."""
