import struct
import wave

import pytest


@pytest.fixture
def wav(tmp_path):
    """`wav(name, *levels, seconds=)` writes a sound that holds each level in turn, so that output shows which it is."""

    def wav(name, *levels, seconds=0.05):
        with wave.open(str(tmp_path / name), "wb") as file:
            file.setparams((2, 2, 44100, 0, "NONE", ""))
            for level in levels or [8000]:
                file.writeframes(struct.pack("<2h", level, level) * round(44100 * seconds))
        return tmp_path / name

    return wav
