"""Reading sound files, and telling a damaged one with no decoder, so that a headless run catches it too."""

import struct
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import GameFileError
from ..files.game import read_bytes

_MARKS = (b"OggS", b"fLaC", b"ID3")
_SHORTEST = 64  # bytes; no compressed file that holds any sound is smaller
_UNKNOWN_LENGTH = 0x7FFF0000  # a WAV that was written to a pipe claims this many bytes, or more


@dataclass(frozen=True, eq=False)
class SoundFile:
    """A sound file's contents, still encoded."""

    file: str | Path
    data: bytes = field(repr=False)

    def damaged(self, cause: object) -> GameFileError:
        return GameFileError(f"{self.file} is not a sound, or is damaged ({cause}). Save it as WAV or OGG.")


def read_sound_file(file: str | Path) -> SoundFile:
    clip = SoundFile(file, read_bytes(file))
    if fault := _fault_in(clip.data):
        raise clip.damaged(fault)
    return clip


def _fault_in(data: bytes) -> str:
    if data.startswith(b"RIFF") and data[8:12] == b"WAVE":
        return _fault_in_wav(data)
    is_mp3_frame = data[:1] == b"\xff" and data[1:2] >= b"\xe0"
    if data.startswith(_MARKS) or is_mp3_frame:
        return "it is cut short" if len(data) < _SHORTEST else ""
    return "it does not begin as WAV, OGG, MP3 or FLAC does" if data else "it is empty"


def _fault_in_wav(data: bytes) -> str:
    start, has_format = 12, False
    while start + 8 <= len(data):
        name, length = struct.unpack_from("<4sI", data, start)
        start += 8
        if name == b"data":
            if not (has_format and length):
                return "it has no samples" if has_format else "it has no format"
            return "it is cut short" if len(data) - start < length < _UNKNOWN_LENGTH else ""
        has_format |= name == b"fmt "
        start += length + length % 2
    return "it is cut short"
