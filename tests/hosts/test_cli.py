"""What every command of `president` shares."""

import subprocess
import sys

import pytest

from president_widget import __version__
from president_widget.hosts.cli import main


def test_the_package_runs_as_the_command():
    command = [sys.executable, "-m", "president_widget", "--version"]
    assert subprocess.check_output(command, text=True) == f"president {__version__}\n"


def test_no_command_shows_the_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        main([])
    assert "usage: president" in capsys.readouterr().err
