"""`--gif`: writes a run to an animated GIF, a frame at a time, so that memory does not grow with its length."""

from contextlib import suppress
from pathlib import Path

from ..errors import GameFileError, UsageError, unwritable
from ..graphics.backend import pygame
from ..graphics.canvas import Canvas
from .game import Game
from .tool import Tool

try:
    from PIL import GifImagePlugin, Image, ImageChops, ImageOps
except ImportError:
    raise UsageError("--gif needs Pillow, which is not installed. Install it: pip install pillow") from None

FRAME_SECONDS = 1 / 30  # of game time; browsers slow down a GIF that has over 50 frames a second
_LAST_FRAME_SECONDS = 0.04
_LONGEST_DELAY = 65535  # hundredths of a second: the most that the format can hold
_NOISE = 1e-6  # seconds, lost in adding up ticks
_UNCHANGED = 255  # the transparent entry of each frame's palette
_KEEP = 1  # the disposal method that leaves a frame under the next


class GifRecorder(Tool):
    """Follows game time, so a slow machine or a pause does not show. The file appears when the game ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._draft = path.with_name(f"{path.name}.part")
        self._in_window = False
        self._seconds = 0.0
        self._due = 0.0
        self._written = 0  # hundredths of a second
        self._screen: Image.Image | None = None
        self._waiting: tuple[Image.Image, tuple[int, int]] | None = None  # its delay is known when the next one comes

    def open(self, game: Game) -> None:
        super().open(game)
        if self.path.is_dir():
            raise GameFileError(f"{self.path} is a folder. Name a file for the GIF.")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._draft.write_bytes(b"")
        except OSError as error:
            raise unwritable(self.path, error) from None

    def before_frame(self, seconds: float) -> float:
        self._in_window = True
        return seconds

    def after_tick(self) -> None:
        self._seconds += 1 / self.game.top.world.tick_rate
        if not self._in_window and self._seconds >= self._due:
            self.game.draw(seconds=FRAME_SECONDS)

    def after_draw(self, canvas: Canvas) -> None:
        if self._seconds >= self._due:
            self._due = self._seconds + FRAME_SECONDS - _NOISE
            self._add(Image.frombytes("RGB", canvas.surface.get_size(), pygame.image.tobytes(canvas.surface, "RGB")))

    def close(self) -> None:
        try:
            if self._waiting is not None:
                self._flush(self._seconds + _LAST_FRAME_SECONDS)
                self._append([b";"])
                self._draft.replace(self.path)
        except OSError as error:
            raise unwritable(self.path, error) from None
        finally:
            with suppress(OSError):
                self._draft.unlink()

    def _add(self, picture: Image.Image) -> None:
        if self._screen is None:
            first = picture.quantize(_UNCHANGED)
            self._append(GifImagePlugin.getheader(first.copy(), info={"loop": 0})[0])
            self._written = round(self._seconds * 100)
            self._waiting = first, (0, 0)
        else:
            if picture.size != self._screen.size:  # a scene of another size; a GIF has only one
                picture = ImageOps.pad(picture, self._screen.size)
            if (change := _change(self._screen, picture)) is not None:
                self._flush(self._seconds)
                self._waiting = change
        self._screen = picture

    def _flush(self, until: float) -> None:
        assert self._waiting is not None
        (patch, corner), delay = self._waiting, round(until * 100) - self._written
        self._written += delay
        options = {"transparency": _UNCHANGED, "disposal": _KEEP, "include_color_table": True}
        patch.putpalette(bytes(patch.getpalette() or []).ljust(3 * 256, b"\0"))
        self._append(GifImagePlugin.getdata(patch, corner, duration=10 * min(delay, _LONGEST_DELAY), **options))

    def _append(self, blocks: list[bytes]) -> None:
        try:
            with self._draft.open("ab") as file:
                file.writelines(blocks)
        except OSError as error:
            self._waiting = None  # what there is may end in the middle of a frame
            raise unwritable(self.path, error) from None


def _change(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]] | None:
    """The smallest patch that turns one picture into the other, and its corner. Its other pixels are transparent."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox()
    if box is None:
        return None
    red, green, blue = difference.crop(box).split()
    same = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([255] + [0] * 255)
    patch = after.crop(box)
    patch.paste(0, mask=same)  # so that the palette is spent on what has changed
    patch = patch.quantize(_UNCHANGED)
    patch.paste(_UNCHANGED, mask=same)
    return patch, box[:2]
