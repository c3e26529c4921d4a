"""Feeds a game the input of a replay, and compares it with the recording."""

import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from ...core.world import World
from ...files.player import PlayerFiles
from ...input.internals import feed
from ...input.state import Input
from ...runtime.game import Game, RunningScene
from ...runtime.scene import Scene
from ...runtime.tool import Tool
from .checks import Checks, checks_of, differing
from .format import Environment, Replay, digest_of
from .version_1 import OldChecks


class Player(Tool):
    """Notes the first check that differs."""

    def __init__(self, replay: Replay, *, stop_at_difference: bool = True) -> None:
        self.replay = replay
        self._stop_at_difference = stop_at_difference
        self._old_checks = OldChecks()
        self.difference = ""
        self._expected: Checks = {}
        self._matched_ticks = 0
        self._is_level_changed = False
        self._notes: dict[str, None] = {}  # on what is not as it was, each once and in order

    @property
    def finished(self) -> bool:
        return self._matched_ticks >= max(self.replay.checks, default=0) and self.game.ticks >= self.replay.ticks

    @property
    def gap(self) -> str:
        """What could not be compared, if anything."""
        if not self._old_checks.skipped:
            return ""
        return (
            f"Not compared: {_listed(self._old_checks.skipped)}. ecs-game 0.1.0 checked absolute paths with their "
            "folder, and the game seems to have moved. `ecs-game renew` writes checks that hold in any folder."
        )

    def crashed_as_recorded(self, error: Exception) -> bool:
        replay = self.replay
        return (replay.end, replay.ticks, replay.error) == ("crashed", self.game.ticks, type(error).__name__)

    def play(self, scene: Scene, *other_tools: Tool) -> None:
        """Run a game with no window, for as long as the replay lasts."""
        with closing(Game(scene, self.replay.header.seed, tools=[self, *other_tools])) as game:
            while game.running and game.ticks < self.replay.ticks_to_play:
                game.tick()

    def open(self, game: Game) -> None:
        super().open(game)
        game.recording = game.replaying = True
        game.files.on_text = self._compare_file
        game.files.player = PlayerFiles(self.replay.player_files)

    def scene_started(self, layer: RunningScene) -> None:
        if not self.game.stack:
            if (name := type(layer.scene).__name__) != self.replay.header.scene:
                self._notes[f"It was recorded with the scene {self.replay.header.scene!r}, not {name!r}."] = None
            self._compare(layer.world)

    def before_tick(self) -> None:
        controls = self.game.top.world.resource(Input)
        for event in self.replay.inputs.get(self.game.ticks, ()):
            feed(controls, event)

    def after_tick(self) -> None:
        self._compare(self.game.top.world)
        if not (self.game.running or self.difference) and self.game.ticks < self.replay.ticks:
            self.difference = f"in tick {self.game.ticks - 1}: the game ended, and the recording goes on"

    def close(self) -> None:
        if isinstance(error := sys.exception(), Exception):
            if self.replay.end == "crashed" and self.game.ticks == self.replay.ticks:
                error.add_note(f"The recording crashed here too, with {self.replay.error!r}.")
            for note in self._notes:
                error.add_note(note)

    def verdict(self) -> str:
        """What came of it, for a person."""
        replay = self.replay
        if self.difference:
            return "\n".join([f"{replay.path} first differs {self.difference}.", *self._causes()])
        if not self.finished:
            return f"{replay.path} was stopped after {self.game.ticks} of {replay.ticks} ticks, and matched so far."
        lines = [f"{replay.path} matches: {replay.ticks} ticks."]
        if replay.end == "crashed":
            lines.append(f"The recording then crashed with {replay.error!r}, which no longer happens.")
        elif not replay.end:
            lines.append("The recording has no end: the game was killed, or the file is cut short.")
        return "\n".join(filter(None, [*lines, *self._notes, self.gap]))

    def _causes(self) -> list[str]:
        if known := [*self._notes, *_changes_since(self.replay.environment)]:
            return [*known, "If the game plays as it should, `ecs-game renew` writes fresh checks for the same input."]
        lines = [
            "If the game was meant to change, `ecs-game renew` writes fresh checks. "
            "If not, `ecs-game check` finds stray randomness."
        ]
        if self.replay.header.autoplay:
            lines.append("An autoplayer made it: that must change only Input, and leave world.random alone.")
        return lines

    def _compare(self, world: World) -> None:
        ticks = self.game.ticks
        if self.difference or ticks not in self.replay.checks:
            return
        self._expected.update(self.replay.checks[ticks])
        if self.replay.version == 1:
            names = self._old_checks.differing(world, self._expected, may_have_moved=not self._is_level_changed)
        else:
            names = differing(checks_of(world)[0], self._expected)
        if not names:
            self._matched_ticks = ticks
            return
        first, last = self._matched_ticks, ticks - 1
        when = "in the set-up" if not ticks else f"in tick {last}" if first == last else f"in ticks {first} to {last}"
        self.difference = f"{when}: {_listed(names)}"
        if self._stop_at_difference:
            self.game.running = False

    def _compare_file(self, path: Path, text: str) -> None:
        recorded = self.replay.digests.get(path.name, ())
        if digest_of(text) not in recorded:
            self._is_level_changed = True
            self._notes[f"{path} {'has been edited since' if recorded else 'was not read in'} the recording."] = None


def _changes_since(then: Environment) -> list[str]:
    now = Environment.current()
    parts = {
        "ecs-game": (then.engine, now.engine),
        "Python": (then.python, now.python),
        "the platform": (then.platform, now.platform),
    }
    lines = [
        f"It was recorded with {name} {_listed([old[:40]])}, and this is {new}. That may be the cause."
        for name, (old, new) in parts.items()
        if old and new and old != new
    ]
    if not (then.python and then.platform):
        lines.append("It does not say which Python or platform recorded it. Another one may be the cause.")
    return lines


def _listed(names: Iterable[str]) -> str:
    """Text from a file, made safe to print."""
    return ", ".join(name if name.isprintable() else ascii(name) for name in sorted(names))


def play_unseen(replay: Replay, scene: Scene) -> Player:
    """Play to the end, or to the first difference."""
    player = Player(replay)
    player.play(scene)
    return player
