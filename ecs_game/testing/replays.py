"""Assertions that a game still plays as it did, and plays the same every time."""

import warnings
from pathlib import Path

from ..core.checks import require_ticks
from ..runtime.scene import Scene, require_scene


def assert_replay_matches(file: str | Path, scene: Scene) -> None:
    """Play a file from `ecs-game run --record` with no window, and fail where it first differs.

    The recorded seed and `--set` options are applied to `scene`. A relative path starts from the working folder.
    """
    __tracebackhide__ = True
    from ..cli.recordings import as_recorded  # imported late: the plugin loads with every run of pytest
    from ..storage.replay.format import read_replay
    from ..storage.replay.player import play_unseen

    require_scene(scene)
    replay = read_replay(Path(file))
    player = play_unseen(replay, as_recorded(scene, replay))
    if player.difference:
        raise AssertionError(player.verdict())
    if player.gap:
        warnings.warn(f"{file}: {player.gap}", stacklevel=2)


def assert_deterministic(scene: Scene, ticks: int = 600, *, seed: int = 0, autoplay: bool = True) -> None:
    """Run a scene twice, and fail with the first tick, system, entity and field that differ."""
    __tracebackhide__ = True
    from ..storage.replay.determinism import find_divergence

    require_scene(scene)
    require_ticks(ticks)
    divergence, _ = find_divergence(scene, ticks, seed, autoplay)
    if divergence is not None:
        raise AssertionError(str(divergence))
