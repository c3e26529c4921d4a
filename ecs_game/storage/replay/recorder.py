"""Writes a replay as the game runs, so that a crash or a kill loses nothing."""

import base64
import dataclasses
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from ...core.world import World
from ...errors import UsageError, unwritable
from ...files.player import PlayerFiles, ScratchFiles
from ...input.events import InputEvent
from ...input.internals import set_journal
from ...input.state import Input
from ...runtime.game import Game, RunningScene
from ...runtime.tool import Tool
from .checks import Checks, checks_of
from .format import FORMAT, MOST_BYTES, VERSION, Environment, Header, digest_of, opens_like_replay

COMPONENTS_A_TICK = 500  # a larger world is checked less often, in proportion, so that recording stays cheap


class Recorder(Tool):
    """Notes what reaches `Input` between ticks. What a system presses during a tick, it presses again in a replay."""

    def __init__(self, path: Path, header: Header) -> None:
        self.path = path
        self.header = header
        self._file: TextIO | None = None
        self._size = 0
        self._ticks = 0
        self._simulating = True  # in the first set-up or in a tick, where the state is half made
        self._journal: list[InputEvent] = []
        self._checks: Checks = {}
        self._checked_tick = 0
        self._due_tick = 0.0
        self._files: set[tuple[str, str]] = set()

    def open(self, game: Game) -> None:
        super().open(game)
        self._file = _create(self.path)
        game.recording = True
        game.files.on_text = self._note_file
        game.files.player = _NotedPlayerFiles(game.files.player, self)
        header = dataclasses.replace(self.header, seed=game.seed, autoplay=game.autoplay or self.header.autoplay)
        environment = dataclasses.asdict(Environment.current())
        self._write({"format": FORMAT, "version": VERSION, **environment, **dataclasses.asdict(header)})

    def scene_started(self, layer: RunningScene) -> None:
        set_journal(layer.world.resource(Input), self._journal)
        if self.game.stack:
            self._due_tick = 0
        else:
            self._check(layer.world)
            self._simulating = False

    def before_tick(self) -> None:
        self._simulating = True
        set_journal(self.game.top.world.resource(Input), None)
        if self._journal:
            self.note(input=[event if event.player else event[:4] for event in self._journal])
            self._journal.clear()

    def after_tick(self) -> None:
        for layer in self.game.stack:
            set_journal(layer.world.resource(Input), self._journal)
        if self.game.ticks >= self._due_tick:
            self._check(self.game.top.world)
        else:
            self._write({"tick": self.game.ticks})
        self._simulating = False

    def close(self) -> None:
        error = sys.exception()
        try:
            if self._simulating and isinstance(error, Exception):
                self.note(end="crashed", error=type(error).__name__)
            else:
                if not self._simulating and self._checked_tick < self._ticks:
                    self._check(self.game.top.world)
                self.note(end="stopped")
        finally:
            self._stop()

    def note(self, **record: Any) -> None:
        self._write({"tick": self._ticks, **record})

    def _check(self, world: World) -> None:
        checks, components = checks_of(world)
        changes: dict[str, str | None] = dict.fromkeys(sorted(self._checks.keys() - checks.keys()))
        changes.update((name, check) for name, check in checks.items() if self._checks.get(name) != check)
        self._checks, self._checked_tick = checks, self.game.ticks
        self._due_tick = self.game.ticks + components / COMPONENTS_A_TICK
        self._write({"tick": self.game.ticks, "state": changes})

    def _note_file(self, path: Path, text: str) -> None:
        name, digest = path.name, digest_of(text)  # the folder differs from machine to machine
        if (name, digest) not in self._files:
            self._files.add((name, digest))
            self.note(file=name, digest=digest)

    def _write(self, record: dict[str, Any]) -> None:
        if self._file is None:
            return
        line = json.dumps(record, separators=(",", ":")) + "\n"
        self._ticks = record.get("tick", 0)  # first, or Ctrl-C could put the end before the last line
        self._size += len(line)
        if self._size > MOST_BYTES:
            self._give_up(f"a replay holds at most {MOST_BYTES / 2**20:g} MB")
            return
        try:
            self._file.write(line)
            self._file.flush()
        except OSError as error:
            self._give_up(str(error.strerror))

    def _give_up(self, cause: str) -> None:
        print(f"{self.path}: recording stops at tick {self._ticks}: {cause}. The game goes on.", file=sys.stderr)
        self._stop()

    def _stop(self) -> None:
        file, self._file = self._file, None
        if file is not None:
            with suppress(OSError):  # every line was flushed, or its failure reported
                file.close()


class _NotedPlayerFiles(ScratchFiles):
    """Puts each save into the replay as the run first finds it, and from then on keeps to what the run knows."""

    def __init__(self, real: PlayerFiles, recorder: Recorder) -> None:
        super().__init__(real)
        self._recorder = recorder

    def read(self, name: str) -> bytes | None:
        if name not in self.known:
            data = self.known[name] = self.real.read(name)
            if data is not None:
                self._recorder.note(player_file=name, data=base64.b64encode(data).decode())
        return self.known[name]

    def write(self, name: str, data: bytes | None) -> None:
        self.real.write(name, data)
        super().write(name, data)


def prepare_to_write(path: Path) -> None:
    """Make a replay's folder, and refuse to replace a file of another kind."""
    try:
        if path.exists() and not _may_replace(path):
            raise UsageError(f"{path} exists and is not a replay, so it is left as it is. Record to another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(path, error) from None


def _create(path: Path) -> TextIO:
    prepare_to_write(path)
    try:
        return path.open("w", encoding="ascii", newline="\n")
    except OSError as error:
        raise unwritable(path, error) from None


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(4096)
    return not start or opens_like_replay(start)
