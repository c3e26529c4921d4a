"""What a running game should sound like. It is worked out with or without a speaker, so a bad file always shows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..core.world import World
from ..files.game import locate
from .cues import Music, PlaySound, SoundLoop, Volumes, clamped
from .sound_files import SoundFile, read_sound_file
from .voices import Voice


class Soundtrack:
    """`effects` are those of the latest tick, with their volumes. `loops` and `tracks` are playing, or fading out.

    A track that has stopped stays in `tracks` only while it waits under a scene that asks for silence.
    """

    def __init__(self) -> None:
        self.volumes = Volumes()
        self.effects: dict[SoundFile, float] = {}
        self.loops: dict[tuple[int, int, SoundFile], Voice] = {}  # by world, entity and file
        self.tracks: dict[tuple[SoundFile, bool], Voice] = {}  # by file, and whether it loops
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

    def follow(self, worlds: Sequence[World], seconds: float) -> None:
        """Find the sounds of a stack of scenes, lowest first, `seconds` later. Have them all share the volumes."""
        for world in worlds:
            if world.try_resource(Volumes) is not self.volumes:
                world.add_resource(self.volumes)
        self._follow_loops(worlds[-1], seconds)
        wishes = [music for world in worlds if (music := world.try_resource(Music))]
        try:
            self._follow_music(wishes, seconds)
        except (TypeError, ValueError):
            for music in wishes:
                _check_again(music)
            raise

    def heard(self) -> dict[str | Path, float]:
        """The volume of each loop and track, with the player's setting. Of copies, the loudest."""
        found: dict[str | Path, float] = {}
        for voices, setting in ((self.tracks, self.volumes.music), (self.loops, self.volumes.effects)):
            for voice in voices.values():
                if not voice.has_stopped:
                    volume = round(voice.loudness * setting * self.volumes.master, 6)
                    found[voice.file] = max(volume, found.get(voice.file, 0.0))
        return found

    def _follow_loops(self, world: World, seconds: float) -> None:
        for voice in self.loops.values():
            voice.is_on = False
        for entity, sound in world.query(SoundLoop):
            try:
                self._follow_loop(world, entity, sound)
            except (TypeError, ValueError):
                _check_again(sound, f"Entity {entity}: ")
                raise
        if self.loops:
            for voice in self.loops.values():
                voice.advance(seconds)
            self.loops = {key: voice for key, voice in self.loops.items() if not voice.has_stopped}

    def _follow_loop(self, world: World, entity: int, sound: SoundLoop) -> None:
        clip = self._clip(sound.file)  # even of a silent one, so that a bad file shows at once
        key = (id(world), entity, clip)
        if key not in self.loops:
            if not sound.playing:
                return
            self.loops[key] = Voice(clip, sound.file)
        voice = self.loops[key]
        voice.is_on, voice.fade = bool(sound.playing), float(sound.fade)
        voice.volume, voice.pan = clamped(sound.volume), min(max(float(sound.pan), -1.0), 1.0)

    def _follow_music(self, wishes: list[Music], seconds: float) -> None:
        files = [music.file for music in wishes if music.file is not None]
        highest = self._clip(files[-1]) if files else None
        music, wanted = wishes[-1] if wishes else None, None
        if music and music.file is not None and highest is not None:
            wanted = self.tracks.setdefault((highest, music.loop), Voice(highest, music.file, music.loop))
            wanted.volume = clamped(music.volume)
        for key, voice in list(self.tracks.items()):
            voice.is_on = voice is wanted
            if music is not None:  # with none, a track ends by its own fade
                voice.fade = music.fade
            voice.advance(seconds)
            if voice.has_stopped and (wanted is not None or voice.clip is not highest):
                del self.tracks[key]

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


def _check_again(cue: Music | SoundLoop, prefix: str = "") -> None:
    """A cue is checked when it is made. This names a field that was spoilt later, by making a copy."""
    try:
        replace(cue)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{prefix}{error}") from None
