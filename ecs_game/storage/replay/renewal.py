"""Plays a replay's input, and records it again with fresh checks."""

from contextlib import suppress
from pathlib import Path

from ...errors import UsageError, unwritable
from ...runtime.scene import Scene
from .format import Header, Replay, read_replay
from .player import Player
from .recorder import Recorder, prepare_to_write


def renew(replay: Replay, scene: Scene, header: Header, path: Path) -> str:
    """Write the new replay whole or not at all, since `path` may be the old one. Say what came of it."""
    prepare_to_write(path)
    draft = path.with_name(f".{path.name}.draft")
    player = Player(replay, stop_at_difference=False)
    try:
        _play(scene, player, Recorder(draft, header))
        renewed = read_replay(draft)
        if not renewed.end:
            raise UsageError(f"{replay.path} is not renewed: the new file could not be written whole. Free some space.")
        if renewed.ticks < replay.ticks:
            raise UsageError(
                f"{replay.path} is not renewed: the game ended after {renewed.ticks} of its {replay.ticks} ticks. "
                "Record it again."
            )
        try:
            draft.replace(path)
        except OSError as error:
            raise unwritable(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    matching = "that can be compared still match" if player.gap else "still match"
    checks = f"first differ {player.difference}" if player.difference else matching
    crash = f" It still ends in a crash, with {renewed.error!r}." if renewed.end == "crashed" else ""
    return f"Wrote {path}: {renewed.ticks} ticks. The old checks {checks}.{crash}"


def _play(scene: Scene, player: Player, recorder: Recorder) -> None:
    try:
        player.play(scene, recorder)
    except Exception as error:
        if not player.crashed_as_recorded(error):
            raise
