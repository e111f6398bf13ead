"""The gradebook: read the files that a class handed in, replay them and sum them up."""
