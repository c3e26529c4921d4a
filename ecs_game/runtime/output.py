"""What the program prints."""

import io
import sys


def escape_unprintable_output() -> None:
    """Write a letter that standard output's encoding lacks as `\\u0438`, as standard error does, and do not raise."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a windowed program has none, and a notebook has its own kind
        sys.stdout.reconfigure(errors="backslashreplace")
