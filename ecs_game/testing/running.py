"""What the assertions need to know of the test that calls them."""

import sys
from pathlib import Path
from typing import NamedTuple


class RunningTest(NamedTuple):
    folder: Path
    update_images: bool


def current_test() -> RunningTest:
    """The test that pytest is running. Without pytest or the plugin, paths start from the working folder."""
    # The plugin cannot hand this over: it must not import the framework for a test that does not use it.
    items = getattr(sys.modules.get("pytest_ecs_game"), "running_items", None)
    if not items:
        return RunningTest(Path.cwd(), False)
    return RunningTest(items[-1].path.parent, items[-1].config.getoption("ecs_game_update_images", False))
