import struct
import sys
import zlib

import pytest

from ecs_game.graphics.backend import pygame
from ecs_game.graphics.pictures.images import load_image, save_image


def grey_png(depth, rows, transparent):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    def packed(row):
        bits = "".join(f"{value:0{depth}b}" for value in row)
        return bytes(int(bits[start : start + 8].ljust(8, "0"), 2) for start in range(0, len(bits), 8))

    chunks = [
        chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), depth, 0, 0, 0, 0)),
        chunk(b"tRNS", struct.pack(">H", transparent)),
        chunk(b"IDAT", zlib.compress(b"".join(b"\0" + packed(row) for row in rows))),
        chunk(b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


@pytest.mark.parametrize("clear", [0, 255])
@pytest.mark.parametrize(("depth", "grey"), [(1, 0), (2, 85), (4, 68), (8, 82), (16, 82)])
def test_a_greyscale_png_with_a_transparent_colour_stays_grey(tmp_path, depth, grey, clear):
    rows, most = [[0, grey, 255], [255, 0, grey]], 2**depth - 1  # an odd width, so that a surface pads its rows
    stored = [[value * most // 255 for value in row] for row in rows]
    (tmp_path / "grey.png").write_bytes(grey_png(depth, stored, clear * most // 255))
    image = load_image(tmp_path / "grey.png")
    pixels = [[image.get_at((x, y)) for x in range(3)] for y in range(2)]
    assert [[tuple(pixel) if pixel.a else None for pixel in row] for row in pixels] == [
        [None if value == clear else (value, value, value, 255) for value in row] for row in rows
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name must be valid Unicode")
def test_a_file_whose_name_is_not_utf_8_is_saved_and_loaded(tmp_path):
    picture, path = pygame.Surface((1, 1), depth=32), tmp_path / "caf\udce9.png"
    picture.fill("red")
    save_image(picture, path)
    assert path.read_bytes().startswith(b"\x89PNG")
    assert load_image(path).get_at((0, 0)) == pygame.Color("red")
