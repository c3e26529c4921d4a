"""Loads the fixtures that several folders of tests share, and lets tests import the helpers beside them."""

import sys
from pathlib import Path

# Not this folder itself: its `components`, `systems` and `scenes` would hide those of the games that tests write.
sys.path.append(str(Path(__file__).with_name("fixtures")))

pytest_plugins = ["arenas", "desktops", "editors", "games", "processes", "sounds"]
