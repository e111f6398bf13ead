"""Run each entry in a process of its own, and talk to it by the protocol."""
