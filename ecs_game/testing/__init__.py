"""Help for testing a game. The fixtures `world` and `play` need no import. Importing this loads no pygame."""

from ..devtools.trace import Change, Trace
from ..files.game import FOLDER_RULES
from .driver import Driver, Play
from .folders import folder_of_scene_in_test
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

FOLDER_RULES.append(folder_of_scene_in_test)
