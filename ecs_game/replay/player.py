"""Feeds a game the input of a replay, and compares it with the recording."""

import sys
from contextlib import closing
from pathlib import Path

from ..app.game import Game, Layer
from ..app.scene import Scene
from ..app.tool import Tool
from ..core.world import World
from ..files.player import PlayerFiles
from ..input.state import Input
from .checks import Checks, checks_of
from .format import Replay, digest_of


class Player(Tool):
    """Stops the game at the first check that differs."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.difference = ""
        self._expected: Checks = {}
        self._matched_ticks = 0
        self._notes: dict[str, None] = {}  # on what is not as it was, each once and in order

    @property
    def finished(self) -> bool:
        return self._matched_ticks >= max(self.replay.checks, default=0) and self.game.ticks >= self.replay.ticks

    def open(self, game: Game) -> None:
        super().open(game)
        game.recording = game.replaying = True
        game.files.on_text = self._compare_file
        game.files.player = PlayerFiles(self.replay.player_files)

    def scene_started(self, layer: Layer) -> None:
        if not self.game.stack:
            if (name := type(layer.scene).__name__) != self.replay.header.scene:
                self._notes[f"It was recorded with the scene {self.replay.header.scene!r}, not {name!r}."] = None
            self._compare(layer.world)

    def before_tick(self) -> None:
        controls = self.game.top.world.resource(Input)
        for event in self.replay.inputs.get(self.game.ticks, ()):
            controls._feed(event)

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
            return "\n".join([f"{replay.path} first differs {self.difference}.", *(self._notes or self._advice())])
        if not self.finished:
            return f"{replay.path} was stopped after {self.game.ticks} of {replay.ticks} ticks, and matched so far."
        lines = [f"{replay.path} matches: {replay.ticks} ticks."]
        if replay.end == "crashed":
            lines.append(f"The recording then crashed with {replay.error!r}, which no longer happens.")
        elif not replay.end:
            lines.append("The recording has no end: the game was killed, or the file is cut short.")
        return "\n".join([*lines, *self._notes])

    def _advice(self) -> list[str]:
        lines = ["If the game was meant to change, record it again. If not, `ecs-game check` finds stray randomness."]
        if self.replay.header.autoplay:
            lines.append("An autoplayer made it: that must change only Input, and leave world.random alone.")
        return lines

    def _compare(self, world: World) -> None:
        ticks = self.game.ticks
        if ticks not in self.replay.checks:
            return
        self._expected.update(self.replay.checks[ticks])
        found, _ = checks_of(world)
        names = sorted(
            name for name in {*found, *self._expected} if found.get(name, "") != self._expected.get(name, "")
        )
        if not names:
            self._matched_ticks = ticks
            return
        first, last = self._matched_ticks, ticks - 1
        when = "in the set-up" if not ticks else f"in tick {last}" if first == last else f"in ticks {first} to {last}"
        self.difference = f"{when}: {', '.join(name if name.isprintable() else ascii(name) for name in names)}"
        self.game.running = False

    def _compare_file(self, path: Path, text: str) -> None:
        if path.name not in self.replay.digests:
            self._notes[f"{path} was not read in the recording."] = None
        elif digest_of(text) not in self.replay.digests[path.name]:
            self._notes[f"{path} has been edited since the recording."] = None


def play_unseen(replay: Replay, scene: Scene) -> Player:
    """Play to the end, or to the first difference."""
    player = Player(replay)
    with closing(Game(scene, replay.header.seed, tools=[player])) as game:
        while game.running and game.ticks < replay.ticks_to_play:
            game.tick()
    return player
