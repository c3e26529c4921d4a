"""Plays a game's soundtrack through pygame's mixer. Only a game in a window has one."""

from ...audio.voices import Voice
from ...graphics.backend import pygame
from ..game import Game
from ..tool import Tool
from .mixer import EFFECT_CHANNELS, LOOP_CHANNELS, DecodedSounds, open_mixer
from .music import MusicPlayer


class Speaker(Tool):
    """It follows live ticks only, so the ticks that a rewind runs again are silent."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._works: bool | None = None  # unknown until the first sound, because opening a device takes time
        self._sounds = DecodedSounds()
        self._effects: dict[int, float] = {}  # each used channel's own volume, the oldest first
        self._loops: dict[Voice, int] = {}  # the channel of each
        self._music = MusicPlayer()
        self._is_paused = False

    def after_tick(self) -> None:
        soundtrack = self.game.soundtrack
        if self._works is None and (soundtrack.effects or soundtrack.loops or soundtrack.tracks):
            self._works = open_mixer()
        if self._works:
            level = soundtrack.volumes.master * soundtrack.volumes.effects
            self._play_effects(level)
            self._play_loops(level)
            self._play_music()

    def before_frame(self, seconds: float) -> float:
        if self._works:
            if self.game.paused != self._is_paused:
                self._is_paused = self.game.paused
                (pygame.mixer.pause if self._is_paused else pygame.mixer.unpause)()
            self._play_music()  # a cross-fade needs looking after even while no tick runs
        return seconds

    def close(self) -> None:
        if self._works:
            self._sounds.clear()
            pygame.mixer.quit()
        self._works = False

    def _play_effects(self, level: float) -> None:
        playing = {number: own for number, own in self._effects.items() if pygame.mixer.Channel(number).get_busy()}
        self._effects = playing
        for number, own in playing.items():
            pygame.mixer.Channel(number).set_volume(own * level)
        for clip, own in self.game.soundtrack.effects.items():
            sound = self._sounds.get(clip)
            free = [number for number in EFFECT_CHANNELS if number not in playing]
            number = next(iter(free or playing))
            playing.pop(number, None)
            playing[number] = own
            channel = pygame.mixer.Channel(number)
            channel.set_volume(own * level)  # first, or the start could be heard at the former volume
            channel.play(sound)

    def _play_loops(self, level: float) -> None:
        voices = sorted(self.game.soundtrack.loops.values(), key=lambda voice: -voice.loudness)[: len(LOOP_CHANNELS)]
        for voice in [voice for voice in self._loops if voice not in voices]:
            pygame.mixer.Channel(self._loops.pop(voice)).stop()
        for voice in voices:
            is_new = voice not in self._loops
            if is_new:
                self._loops[voice] = next(number for number in LOOP_CHANNELS if number not in self._loops.values())
            channel, volume = pygame.mixer.Channel(self._loops[voice]), voice.loudness * level
            channel.set_volume(volume * min(1 - voice.pan, 1), volume * min(1 + voice.pan, 1))
            if is_new:
                channel.play(self._sounds.get(voice.clip), -1)

    def _play_music(self) -> None:
        volumes, tracks = self.game.soundtrack.volumes, self.game.soundtrack.tracks
        self._music.update(tracks.values(), volumes.master * volumes.music, is_paused=self._is_paused)
