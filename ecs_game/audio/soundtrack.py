"""What a running game should sound like. It is worked out with or without a speaker, so a bad file always shows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..core.world import World
from ..files.game import locate
from .cues import Music, PlaySound, Volumes, clamped
from .sound_files import SoundFile, read_sound_file


class Soundtrack:
    """`effects` are those of the latest tick, with their volumes. `track` is None if no scene has a file to play."""

    def __init__(self) -> None:
        self.volumes = Volumes()
        self.effects: dict[SoundFile, float] = {}
        self.music = Music(None)  # of the highest scene that has one
        self.track: SoundFile | None = None  # under a scene that asks for silence, the one that waits to go on
        self._by_name: dict[str | Path, SoundFile] = {}
        self._by_place: dict[Path, SoundFile] = {}

    def lend_volumes(self, world: World) -> None:
        """Give the volumes to a world that lacks them."""
        if world.try_resource(Volumes) is None:
            world.add_resource(self.volumes)

    @contextmanager
    def rehearsing(self, world: World) -> Iterator[None]:
        """Ticks that are run again get a copy of the volumes, so that a player's change is not made twice."""
        world.add_resource(replace(self.volumes))
        try:
            yield
        finally:
            world.add_resource(self.volumes)

    def note_volumes(self, world: World) -> None:
        """Note what a world's set-up or latest tick did to the volumes."""
        self.volumes = world.try_resource(Volumes) or self.volumes

    def note_effects(self, world: World) -> None:
        """Copies of a sound that start together would only add up and distort, so the loudest stands for all."""
        self.effects = {}
        for sound in world.events(PlaySound):
            clip = self._clip(sound.file)
            self.effects[clip] = max(clamped(sound.volume), self.effects.get(clip, 0.0))

    def follow(self, worlds: Sequence[World]) -> None:
        """Find the music of a stack of scenes, lowest first, and have them all share the volumes."""
        for world in worlds:
            if world.try_resource(Volumes) is not self.volumes:
                world.add_resource(self.volumes)
        wishes = [music for world in worlds if (music := world.try_resource(Music))]
        files = [music.file for music in wishes if music.file is not None]
        self.music = wishes[-1] if wishes else Music(None)
        self.track = self._clip(files[-1]) if files else None

    def forget_files(self) -> None:
        self._by_name.clear()
        self._by_place.clear()

    def _clip(self, file: str | Path) -> SoundFile:
        if file not in self._by_name:
            place = locate(file)
            if place not in self._by_place:
                self._by_place[place] = read_sound_file(file)
            self._by_name[file] = self._by_place[place]
        return self._by_name[file]
