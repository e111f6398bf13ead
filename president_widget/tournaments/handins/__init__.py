"""What students hand in, and which bot that is. Their files are read here, and never run."""
