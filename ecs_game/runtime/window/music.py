"""Plays the tracks of a soundtrack.

The mixer streams only one. So a track that fades in over another starts on a channel, from its decoded opening,
and moves to the stream when that is free.
"""

import io
import time
from collections.abc import Collection
from dataclasses import dataclass

from ...audio.voices import Voice
from ...graphics.backend import pygame
from .mixer import MUSIC_CHANNELS, decode_opening

_SPARE = 1.0  # seconds of an opening beyond the fade, which takes longer when the ticks are late
_LAST_MOMENT = 0.4  # seconds before an opening ends, at which its track takes the stream even if that is not free
_SEAM = 80  # milliseconds in which the channel fades into the stream. The two may be one buffer out of step.


@dataclass
class _Opening:
    channel: int
    length: float | None  # None if it is the whole track, which then stays on its channel
    played: float = 0.0


class MusicPlayer:
    def __init__(self) -> None:
        self._streamed: Voice | None = None
        self._openings: dict[Voice, _Opening] = {}
        self._clock: float | None = None  # of the latest update, unless the game was paused

    def update(self, tracks: Collection[Voice], setting: float, *, is_paused: bool) -> None:
        """`setting` is the player's volume."""
        now = time.perf_counter()
        for voice, opening in list(self._openings.items()):
            opening.played += 0.0 if self._clock is None else now - self._clock
            if voice not in tracks:
                pygame.mixer.Channel(self._openings.pop(voice).channel).stop()
        self._clock = None if is_paused else now
        if self._streamed is not None and self._streamed not in tracks:
            pygame.mixer.music.stop()
            self._streamed = None
        for voice in tracks:
            if voice in self._openings:
                self._move_to_stream_if_due(voice, setting)
            elif voice.is_on and voice is not self._streamed:
                self._start(voice, setting)
        for voice, opening in self._openings.items():
            channel = pygame.mixer.Channel(opening.channel)
            channel.set_volume(voice.loudness * setting)
            (channel.pause if is_paused or voice.has_stopped else channel.unpause)()
        if self._streamed is not None:
            stream = pygame.mixer.music
            stream.set_volume(self._streamed.loudness * setting)
            (stream.pause if is_paused or self._streamed.has_stopped else stream.unpause)()

    def _start(self, voice: Voice, setting: float) -> None:
        if self._streamed is None:
            self._stream(voice, setting)
            return
        sound, is_whole = decode_opening(voice.clip, voice.fade + _SPARE)
        if len(self._openings) == len(MUSIC_CHANNELS):
            del self._openings[next(iter(self._openings))]
        taken = {opening.channel for opening in self._openings.values()}
        free = [number for number in MUSIC_CHANNELS if number not in taken]
        number = min(free, key=lambda number: pygame.mixer.Channel(number).get_busy())  # one may be ending a seam
        channel = pygame.mixer.Channel(number)
        channel.stop()
        channel.set_volume(voice.loudness * setting)
        channel.play(sound, -1 if is_whole and voice.loop else 0)
        self._openings[voice] = _Opening(number, None if is_whole else sound.get_length())
        self._clock = time.perf_counter()  # after the decoding, in which nothing played

    def _move_to_stream_if_due(self, voice: Voice, setting: float) -> None:
        opening = self._openings[voice]
        if opening.length is None:
            return
        is_due = self._streamed is None or opening.played > opening.length - _LAST_MOMENT
        if voice.has_stopped or (voice.is_on and is_due):
            channel = pygame.mixer.Channel(self._openings.pop(voice).channel)
            self._stream(voice, setting, opening.played)
            channel.fadeout(_SEAM)

    def _stream(self, voice: Voice, setting: float, start: float = 0.0) -> None:
        stream, loops = pygame.mixer.music, -1 if voice.loop else 0
        try:
            stream.load(io.BytesIO(voice.clip.data))
            stream.set_volume(voice.loudness * setting)
            try:
                stream.play(loops, start, _SEAM if start else 0)
            except pygame.error:  # after a long stall, `start` may lie past the end
                stream.play(loops)
        except pygame.error as error:
            raise voice.clip.damaged(error) from None
        self._streamed = voice
