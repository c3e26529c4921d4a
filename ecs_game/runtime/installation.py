"""Notices that pip has put pygame and pygame-ce in one folder, which it does without a word."""

import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path


def report_pygame_clash() -> None:
    """It reads one folder's names. Importing pygame or `importlib.metadata` would slow every start."""
    with suppress(OSError, ValueError):  # pygame lies in an archive, or a test has put a mock in its place
        spec = find_spec("pygame")
        if spec is None or spec.origin is None:
            return
        names = os.listdir(Path(spec.origin).parent.parent)  # noqa: PTH208, a Path for each name is slow
        if {"pygame", "pygame_ce"} <= {name.partition("-")[0] for name in names if name.endswith(".dist-info")}:
            program = f'"{sys.executable}"' if " " in sys.executable else sys.executable
            print(
                "ecs-game: pygame and pygame-ce are both installed, so one has overwritten the other's files, "
                "and names such as pygame.FRect may be missing. To repair it, remove both and install one:\n"
                f"    {program} -m pip uninstall --yes pygame pygame-ce\n"
                f"    {program} -m pip install pygame-ce",
                file=sys.stderr,
            )
