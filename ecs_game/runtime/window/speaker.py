"""Plays a game's soundtrack through pygame's mixer. Only a game in a window has one."""

import io
import sys
from weakref import WeakKeyDictionary

from ...audio.cues import clamped
from ...audio.sound_files import SoundFile
from ...graphics.backend import pygame
from ..game import Game
from ..tool import Tool

VOICES = 32  # effects at once; one more cuts off the oldest
_BUFFER = 512  # samples, or 12 ms: less crackles on a busy machine, and more is heard as lag


class Speaker(Tool):
    """It follows live ticks only, so the ticks that a rewind runs again are silent."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._works: bool | None = None  # unknown until the first sound, because opening a device takes time
        self._decoded: WeakKeyDictionary[SoundFile, pygame.mixer.Sound] = WeakKeyDictionary()
        self._voices: dict[int, float] = {}  # each used channel's own volume, the oldest first
        self._playing: tuple[SoundFile | None, bool] = (None, False)  # the track, and whether it loops
        self._paused = False

    def after_tick(self) -> None:
        soundtrack = self.game.soundtrack
        if self._works is None and (soundtrack.effects or soundtrack.music.file is not None):
            self._works = _open_mixer()
        if self._works:
            self._play_effects()
            self._play_music()

    def close(self) -> None:
        if self._works:
            self._decoded.clear()
            pygame.mixer.quit()
        self._works = False

    def _play_effects(self) -> None:
        soundtrack = self.game.soundtrack
        level = soundtrack.volumes.master * soundtrack.volumes.effects
        self._voices = {voice: own for voice, own in self._voices.items() if pygame.mixer.Channel(voice).get_busy()}
        for voice, own in self._voices.items():
            pygame.mixer.Channel(voice).set_volume(own * level)
        for clip, own in soundtrack.effects.items():
            sound = self._sound(clip)
            free = [voice for voice in range(VOICES) if voice not in self._voices]
            voice = next(iter(free or self._voices))
            self._voices.pop(voice, None)
            self._voices[voice] = own
            channel = pygame.mixer.Channel(voice)
            channel.set_volume(own * level)  # first, or the start could be heard at the former volume
            channel.play(sound)

    def _sound(self, clip: SoundFile) -> pygame.mixer.Sound:
        if clip not in self._decoded:
            try:
                self._decoded[clip] = pygame.mixer.Sound(file=io.BytesIO(clip.data))
            except pygame.error as error:
                raise clip.damaged(error) from None
        return self._decoded[clip]

    def _play_music(self) -> None:
        soundtrack, stream = self.game.soundtrack, pygame.mixer.music
        music, track = soundtrack.music, soundtrack.track
        if music.file is None:
            if track is not self._playing[0]:
                stream.stop()
                self._playing = (None, False)
            elif track is not None:
                stream.pause()
                self._paused = True
            return
        stream.set_volume(clamped(music.volume) * soundtrack.volumes.master * soundtrack.volumes.music)
        if track is not None and (track, music.loop) != self._playing:
            try:
                stream.load(io.BytesIO(track.data))
                stream.play(-1 if music.loop else 0)
            except pygame.error as error:
                raise track.damaged(error) from None
            self._playing = (track, music.loop)
        if self._paused:
            stream.unpause()
            self._paused = False


def _open_mixer() -> bool:
    try:
        pygame.mixer.init(44100, -16, 2, _BUFFER)
    except (pygame.error, NotImplementedError) as error:  # the latter from a pygame that was built with no mixer
        print(f"No audio device could be opened ({str(error).rstrip('.')}), so the game is silent.", file=sys.stderr)
        return False
    pygame.mixer.set_num_channels(VOICES)
    return True
