"""A script that ends the entries' processes if the referee dies before it can.

It reads "+id" for each that starts and "-id" for each that has ended, until its input closes.
"""

import os
import signal
import sys


def end_group(leader: int) -> None:
    """On Windows a group cannot be signalled, so this goes by the tree of children."""
    try:
        if sys.platform == "win32":
            import subprocess  # It would double the time that this script takes to start.

            subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
        else:
            os.killpg(leader, signal.SIGKILL)
    except OSError:
        pass


if __name__ == "__main__":
    living = set()
    for number in map(int, sys.stdin):
        if number > 0:
            living.add(number)
        else:
            living.discard(-number)
    for number in living:
        end_group(number)
