"""The search of a step, and what rests on it: replies, feedback, hints and proofs."""
