"""Help for testing a game. The fixtures `world` and `play` need no import. Importing this loads no pygame."""

from ..devtools.trace import Change, Trace
from .driver import Driver, Play
from .images import assert_image_matches
from .replays import assert_deterministic, assert_replay_matches

__all__ = [
    "Change",
    "Driver",
    "Play",
    "Trace",
    "assert_deterministic",
    "assert_image_matches",
    "assert_replay_matches",
]
