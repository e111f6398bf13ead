"""`python -m president_widget` is the `president` command."""

from .hosts.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
