"""pygame's mixer: opening it, sharing out its channels, and decoding files for it."""

import io
import sys
from weakref import WeakKeyDictionary

from ...audio.sound_files import SoundFile
from ...graphics.backend import pygame

EFFECT_CHANNELS = range(32)  # one more effect cuts off the oldest
LOOP_CHANNELS = range(32, 64)  # of more loops, the loudest are heard
MUSIC_CHANNELS = range(64, 68)  # for the tracks that fade in while another has the mixer's one stream
_BUFFER = 512  # samples, or 12 ms: less crackles on a busy machine, and more is heard as lag
_FIRST_BYTES = 2**16  # a few seconds of compressed music


def open_mixer() -> bool:
    try:
        pygame.mixer.init(44100, -16, 2, _BUFFER)
    except (pygame.error, NotImplementedError) as error:  # the latter from a pygame that was built with no mixer
        print(f"No audio device could be opened ({str(error).rstrip('.')}), so the game is silent.", file=sys.stderr)
        return False
    pygame.mixer.set_num_channels(MUSIC_CHANNELS.stop)
    return True


class DecodedSounds:
    """Decodes each file once."""

    def __init__(self) -> None:
        self._sounds: WeakKeyDictionary[SoundFile, pygame.mixer.Sound] = WeakKeyDictionary()

    def get(self, clip: SoundFile) -> pygame.mixer.Sound:
        if clip not in self._sounds:
            self._sounds[clip] = _decode(clip)
        return self._sounds[clip]

    def clear(self) -> None:
        self._sounds.clear()


def decode_opening(clip: SoundFile, seconds: float) -> tuple[pygame.mixer.Sound, bool]:
    """At least the first seconds of a file, and whether that is all of it.

    SDL_mixer plays nothing while it decodes, even on another thread, and a whole track can take it a second.
    """
    size = _FIRST_BYTES
    while size < len(clip.data):
        try:
            sound = pygame.mixer.Sound(file=io.BytesIO(clip.data[:size]))
        except pygame.error:  # the samples may begin later, after a picture of the cover
            pass
        else:
            if sound.get_length() >= seconds:
                return sound, False
        size *= 2
    return _decode(clip), True


def _decode(clip: SoundFile) -> pygame.mixer.Sound:
    try:
        return pygame.mixer.Sound(file=io.BytesIO(clip.data))
    except pygame.error as error:
        raise clip.damaged(error) from None
