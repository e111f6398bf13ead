"""Rules as data: the options, the presets, house rules, and their tables for the core."""
