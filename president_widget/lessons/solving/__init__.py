"""Judge a learner's moves with the solver: replies, feedback, hints and the teacher's check."""
