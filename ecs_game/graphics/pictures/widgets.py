"""Pictures of progress bars, sliders, toggles and text fields."""

from pathlib import Path

from ...core.checks import require
from ...core.widgets import ProgressBarData, SliderData, TextFieldData, ToggleData, WidgetLook, check_box, share_of
from ...files.game import locate
from ..backend import pygame
from .cache import PictureCache
from .images import rgba
from .shapes import LARGEST_HARD_EDGED, RGBA, paint_shape
from .text import paint_text
from .transforms import faded

KNOB: RGBA = (242, 244, 255, 255)
LARGEST = 4096  # pixels a side. Zoomed further, a widget grows no more.
TEXT_SHARE = 0.6  # of a field's height


def widget_picture(cache: PictureCache, look: WidgetLook, zoom: float) -> tuple[pygame.Surface, float, float]:
    """Its surface, and where the corner of that lies from the position. Equal widgets share their pixels."""
    try:
        (width, height), (x, y) = look.size, look.offset
        is_sound = 0 <= width <= LARGEST and 0 <= height <= LARGEST and abs(x + y) < float("inf")
    except (TypeError, ValueError):
        is_sound = False
    if not is_sound:  # health bars come in thousands, so the slower checks are only for the message
        check_box(look)
        require("size", look.size, False, f"at most {LARGEST} pixels a side")
    scale = min(zoom, LARGEST / max(width, height, 1))
    width, height = max(round(width * scale), 1), max(round(height * scale), 1)
    box = (width, height, rgba(look.color), rgba(look.back_color))
    if isinstance(look, ProgressBarData):
        surface = cache.get(_bar, *box, _filled(share_of(look), width - 2 * _rim(height)))
    elif isinstance(look, SliderData):
        surface = cache.get(_slider, *box, _filled(share_of(look), width - height))
    elif isinstance(look, ToggleData):
        surface = cache.get(_toggle, *box, bool(look.on))
    else:
        assert isinstance(look, TextFieldData)
        font = None if look.font is None else locate(look.font)
        surface = cache.get(_field, *box, font, str(look.text), look.composing, look.editing, look.spelling)
    return faded(surface, round(255 * look.opacity)), x * zoom - width / 2, y * zoom - height / 2


def _filled(share: float, travel: int) -> int:
    """The pixels that the fill or the knob has come. A bar looks empty or full only if it is."""
    if share <= 0 or travel <= 0:
        return 0
    return travel if share >= 1 else max(min(round(share * travel), travel - 1), 1)


def _rim(height: int) -> int:
    return (height + 4) // 8


def _bar(width: int, height: int, color: RGBA, back: RGBA, filled: int) -> pygame.Surface:
    """A thin one is a plain box, which is the quickest to blit."""
    rim, rounding = _rim(height), 0 if height <= LARGEST_HARD_EDGED else height / 4
    picture = paint_shape(width, height, back, rounding, 0)
    if filled:
        fill = paint_shape(width - 2 * rim, height - 2 * rim, color, max(rounding - rim, 0), 0)
        picture.blit(fill, (rim, rim), (0, 0, filled, height))
    return picture


def _slider(width: int, height: int, color: RGBA, back: RGBA, filled: int) -> pygame.Surface:
    picture, track = pygame.Surface((width, height), pygame.SRCALPHA), height - height // 3 * 2
    _pill(picture, back, 0, width, track)
    _pill(picture, color, 0, filled + height // 2, track)
    _pill(picture, KNOB, filled, height, height)
    return picture


def _toggle(width: int, height: int, color: RGBA, back: RGBA, on: bool) -> pygame.Surface:
    picture, rim = pygame.Surface((width, height), pygame.SRCALPHA), height // 8
    _pill(picture, color if on else back, 0, width, height)
    _pill(picture, KNOB, rim + (width - height if on else 0), height - 2 * rim, height - 2 * rim)
    return picture


def _pill(picture: pygame.Surface, color: RGBA, left: int, width: int, height: int) -> None:
    if width > 0:
        picture.blit(paint_shape(width, height, color, height / 2, 0), (left, (picture.get_height() - height) // 2))


def _field(
    width: int,
    height: int,
    color: RGBA,
    back: RGBA,
    font: Path | None,
    text: str,
    composing: str,
    editing: bool,
    spelling: bool,
) -> pygame.Surface:
    """The caret follows the text. While a gamepad spells, arrows stand over and under the last character."""
    picture = paint_shape(width, height, back, height / 6, 0)
    size, padding, caret = max(round(height * TEXT_SHARE), 1), height // 4, max(height // 16, 1)
    text = (text + composing).replace("\n", " ")[-(8 * width // size + 1) :]  # no more could show

    def line_of(part: str) -> tuple[pygame.Surface, int]:
        line = paint_text(part, color, font, size, "left")
        return line, line.get_width() if part else 0

    line, length = line_of(text)
    end = min(padding + length, width - padding - caret)
    picture.set_clip((padding, 0, width - 2 * padding, height))
    picture.blit(line, (end - length, (height - line.get_height()) // 2))
    if composing:
        underlined = min(line_of(composing[-len(text) :])[1], end - padding)
        picture.fill(color, (end - underlined, (height + size) // 2, underlined, caret))
    picture.set_clip(None)
    if spelling:
        x, reach = end - line_of(text[-1:])[1] // 2, height // 7
        for tip, base in ((0, reach), (height - 1, height - 1 - reach)):
            pygame.draw.polygon(picture, color, [(x, tip), (x - reach, base), (x + reach, base)])
    elif editing:
        picture.fill(color, (end + 1, (height - size) // 2, caret, size))
    return picture
