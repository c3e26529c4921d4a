"""Draws the controls: each key as a key cap, each gamepad button as a green pill, and then what they do."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ecs_game import Canvas
from ecs_game.components import Label, Renderable

Hint = tuple[Sequence[str], str]
"""The names of some keys, and their verb."""
Placed = tuple[Renderable | Label, tuple[float, float]]

CAP, CAP_EDGE, PAD, LETTERS, VERB = "#d5daf2", "#7d87b5", "#52d98b", "#12162a", "#97a1cc"
HEIGHT, PADDING, SPACING = 20, 6, 4
LEAST_GAP, WIDEST_GAP, WIDEST_LINE = 8, 24, 780
NAMES = {
    "escape": "Esc",
    "left_shoulder": "Pad LB",
    "right_shoulder": "Pad RB",
    "left_trigger": "Pad LT",
    "right_trigger": "Pad RT",
}


def is_on_pad(key: str) -> bool:
    return key.startswith("pad_") or any(part in key for part in ("_stick_", "_shoulder", "_trigger"))


def is_on_keyboard(key: str) -> bool:
    return not (is_on_pad(key) or key.startswith(("mouse_", "wheel_")))


def name_of(key: str) -> str:
    """That of a gamepad's button starts with "Pad"."""
    name = key.replace("left_stick", "pad_stick").replace("right_stick", "pad_right_stick")
    return NAMES.get(key, name.replace("_", " ").title())


def names_of(keys: Iterable[str], *, pad: bool = False) -> list[str]:
    """The first key of the keyboard and, with `pad`, the first button of the gamepad."""
    keys = list(keys)
    chosen = [*filter(is_on_keyboard, keys)][:1] + [*filter(is_on_pad, keys)][: 1 if pad else 0]
    return [name_of(key) for key in chosen]


def read_hints(text: str) -> list[Hint]:
    """From a line such as "Q or E  turn      Esc  back": two spaces follow the keys, and six the verb."""
    pairs = (hint.partition("  ") for hint in text.split(" " * 6))
    return [([keys] if len(keys) > 3 else keys.split(), verb) for keys, _, verb in pairs]


def draw_hints(canvas: Canvas, hints: Sequence[Hint], x: float, y: float) -> None:
    """In a line, with its middle at `x`, `y`. If the keys have long names, the last hints are left out."""
    for look, point in _line_of(tuple((tuple(keys), verb) for keys, verb in hints), x, y):
        canvas.draw(look, point)


def draw_keys(canvas: Canvas, names: Sequence[str], right: float, y: float) -> None:
    for look, point in _caps_of(names, right + SPACING - _width_of_caps(names), y):
        canvas.draw(look, point)


@lru_cache(maxsize=16)
def _line_of(hints: Sequence[Hint], x: float, y: float) -> list[Placed]:
    widths = [_width_of_caps(keys) + SPACING + _width(verb, 13) for keys, verb in hints]
    while len(hints) > 1 and sum(widths) + LEAST_GAP * (len(hints) - 1) > WIDEST_LINE:
        hints, widths = hints[:-1], widths[:-1]
    gap = min((WIDEST_LINE - sum(widths)) // max(len(hints) - 1, 1), WIDEST_GAP)
    left = x - (sum(widths) + gap * (len(hints) - 1)) // 2
    line: list[Placed] = []
    for (keys, verb), width in zip(hints, widths, strict=True):
        line += _caps_of(keys, left, y)
        line.append((Label(verb, VERB, size=13, align="right", hud=True), (left + width, y)))
        left += width + gap
    return line


def _caps_of(names: Sequence[str], left: float, y: float) -> Iterator[Placed]:
    for name in names:
        width = _width_of_cap(name)
        x = left + width / 2
        if name.startswith("Pad "):
            yield Renderable(PAD, size=(width, HEIGHT), rounding=HEIGHT / 2, hud=True), (x, y)
        else:
            yield Renderable(CAP_EDGE, size=(width, HEIGHT), rounding=4, hud=True), (x, y + 1)
            yield Renderable(CAP, size=(width, HEIGHT - 2), rounding=4, hud=True), (x, y - 1)
        yield Label(name, LETTERS, size=12, hud=True), (x, y)
        left += width + SPACING


def _width_of_caps(names: Sequence[str]) -> int:
    return sum(_width_of_cap(name) + SPACING for name in names)


def _width_of_cap(name: str) -> int:
    return max(_width(name, 12) + 2 * PADDING, HEIGHT)


@lru_cache(maxsize=256)
def _width(text: str, size: int) -> int:
    return round(Label(text, size=size).measure()[0])
