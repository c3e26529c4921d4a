"""Starts `--watch`, if the other arguments allow it."""

import argparse

from ..devtools.reload.reloader import Reloader
from ..errors import UsageError
from ..runtime.scene import Scene
from .loading import find_scene, split_target
from .options import with_options


def watched(parsed: argparse.Namespace) -> tuple[Scene, Reloader]:
    """The first scene, and the tool that loads it again."""
    file, _ = split_target(parsed.game)
    if file is None:
        raise UsageError("--watch follows a FILE.py of your own, not a demo. `ecs-game new NAME` writes one.")
    if parsed.record is not None:
        raise UsageError(
            "--watch cannot be used with --record: a run whose code changes cannot be replayed. Remove one."
        )
    if parsed.headless:
        raise UsageError("--watch needs a window, so it cannot be used with --headless. Remove one.")
    reloader = Reloader(file.resolve().parent, lambda: with_options(find_scene(parsed.game), parsed.set))
    return reloader.first_scene(), reloader
