"""The size of an image, from its header: a map must load without pygame."""

import struct

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def image_size(data: bytes) -> tuple[int, int] | None:
    """Width and height of a PNG, GIF, BMP or JPEG. None for another format, or a header that is cut short."""
    try:
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            width, height = struct.unpack_from(">II", data, 16)
        elif data.startswith(b"GIF8"):
            width, height = struct.unpack_from("<HH", data, 6)
        elif data.startswith(b"BM"):
            width, height = struct.unpack_from("<HH" if data[14:15] == b"\x0c" else "<ii", data, 18)
        elif data.startswith(b"\xff\xd8"):
            height, width = struct.unpack_from(">HH", data, _jpeg_frame(data) + 5)
        else:
            return None
    except struct.error:
        return None
    return abs(width), abs(height)  # a BMP stored top down has a negative height


def _jpeg_frame(data: bytes) -> int:
    at = 2
    while True:
        marker, length = struct.unpack_from(">xBH", data, at)
        if marker in _JPEG_FRAMES:
            return at
        at += 1 if marker == 0xFF else 2 + length
