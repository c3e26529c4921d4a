"""Comparing a frame with a reference image."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ecs_game.components import Label

from ..errors import GameFileError, did_you_mean
from ..graphics.canvas import Canvas
from .running import current_test

if TYPE_CHECKING:
    from pygame import Surface

_GAP = 8  # pixels around each panel of the failure picture
_CAPTION = 24  # the height of its captions


def assert_image_matches(frame: "Surface", reference: str | Path, *, tolerance: int = 0, pixels: int = 0) -> None:
    """Fail unless a frame looks like a PNG file. Under pytest a relative path starts beside the test's file.

    A pixel differs if a channel is off by more than `tolerance`, of 255, and up to `pixels` of them may.
    A failure leaves `NAME.failed.png` beside the reference. `pytest --update-images` writes the reference.
    """
    __tracebackhide__ = True
    from ..graphics.backend import pygame  # here and below, so that importing the package loads no pygame
    from ..graphics.pictures.images import load_image, save_image, with_alpha

    if not isinstance(frame, pygame.Surface):
        raise TypeError(f"The frame is {frame!r}. Pass a pygame.Surface, such as game.frame().")
    if not isinstance(tolerance, int) or not 0 <= tolerance < 255:
        raise ValueError(f"tolerance is {tolerance!r}. Give the levels that a channel may be off by, from 0 to 254.")
    if not isinstance(pixels, int) or pixels < 0:
        raise ValueError(f"pixels is {pixels!r}. Give the number of pixels that may differ, 0 or more.")
    if not isinstance(reference, str | os.PathLike) or Path(reference).suffix.lower() != ".png":
        raise ValueError(f"The reference is {reference!r}. Give the path of a .png file.")

    test = current_test()
    path = (test.folder / reference).absolute()
    picture = path.with_suffix(".failed.png")
    picture.unlink(missing_ok=True)
    actual = with_alpha(frame)  # as a loaded image is, so that a frame equals its own file
    if test.update_images:
        if not _is_current(path, actual, tolerance, pixels):
            save_image(frame, path)
        return
    if not path.exists():
        hint = did_you_mean(path.name, sorted(other.name for other in path.parent.glob("*.png")))
        raise AssertionError(f"There is no reference image {path}.{hint} To write it, run pytest --update-images.")
    expected = load_image(path)
    if fault := _fault(expected, actual, tolerance, pixels):
        save_image(_side_by_side(expected, actual, tolerance), picture)
        raise AssertionError(
            f"The frame does not match {reference}: {fault}.\n"
            f"See them side by side in {picture}\n"
            "If the frame is right, run pytest --update-images."
        )


def _is_current(path: Path, actual: "Surface", tolerance: int, pixels: int) -> bool:
    from ..graphics.pictures.images import load_image

    try:
        return not _fault(load_image(path), actual, tolerance, pixels)
    except GameFileError:
        return False


def _fault(expected: "Surface", actual: "Surface", tolerance: int, pixels: int) -> str:
    """How two images differ, or nothing if they match."""
    if expected.get_size() != actual.get_size():
        return "it is {}x{}, and the reference {}x{}".format(*actual.get_size(), *expected.get_size())
    distances = _distances(expected, actual)
    wrong = _beyond(distances, tolerance)
    count = wrong.count(1)
    if count <= pixels:
        return ""
    y, x = divmod(wrong.index(1), actual.get_width())
    return (
        f"{count} of {len(wrong)} pixels differ, by up to {max(distances)} levels. "
        f"The first, at ({x}, {y}), is {tuple(actual.get_at((x, y)))} and should be {tuple(expected.get_at((x, y)))}"
    )


def _distances(one: "Surface", other: "Surface") -> bytes:
    """How far apart each channel of each pixel is."""
    from ..graphics.backend import pygame

    above, below = one.copy(), other.copy()
    above.blit(other, (0, 0), special_flags=pygame.BLEND_RGBA_SUB)  # it stops at 0, so one of the two is the distance
    below.blit(one, (0, 0), special_flags=pygame.BLEND_RGBA_SUB)
    above.blit(below, (0, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.image.tobytes(above, "RGBA")


def _beyond(distances: bytes, tolerance: int) -> bytes:
    """A byte for each pixel: 1 if any of its four channels is too far off."""
    flags = distances.translate(bytes(level > tolerance for level in range(256)))
    red, green, blue, alpha = (int.from_bytes(flags[channel::4]) for channel in range(4))
    return (red | green | blue | alpha).to_bytes(len(flags) // 4)


def _highlighted(expected: "Surface", actual: "Surface", tolerance: int) -> "Surface":
    """The frame, dimmed, with each differing pixel in magenta."""
    from ..graphics.backend import pygame

    marks = pygame.image.frombytes(_beyond(_distances(expected, actual), tolerance), actual.get_size(), "P")
    marks.set_palette([(0, 0, 0), (255, 0, 255)])
    marks.set_colorkey(0)
    image = pygame.transform.grayscale(actual)
    image.fill((90, 90, 90), special_flags=pygame.BLEND_RGB_MULT)
    image.blit(marks, (0, 0))
    return image


def _side_by_side(expected: "Surface", actual: "Surface", tolerance: int) -> "Surface":
    from ..graphics.backend import pygame

    panels = {"reference": expected, "frame": actual}
    if expected.get_size() == actual.get_size():
        panels["difference"] = _highlighted(expected, actual, tolerance)
    width, height = map(max, expected.get_size(), actual.get_size())
    zoom = max(1, 320 // max(width, height, 1))  # or a sprite would be too small to judge
    column = max(width * zoom, 100) + _GAP
    canvas = Canvas((column * len(panels) + _GAP, height * zoom + _CAPTION + _GAP))
    canvas.surface.fill((70, 70, 76))
    for number, (caption, panel) in enumerate(panels.items()):
        left = _GAP + number * column
        canvas.draw(Label(caption), (left + (column - _GAP) / 2, _CAPTION / 2))
        canvas.surface.blit(pygame.transform.scale_by(panel, zoom), (left, _CAPTION))
    return canvas.surface
