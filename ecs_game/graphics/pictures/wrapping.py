"""Breaks a text into lines, where the Unicode line breaking algorithm (UAX #14) allows it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate

from ..unicode import for_sdl
from .typeface import Typeface

Line = tuple[int, str]  # where it starts in the text, and its characters

_SPACES = " \t\r\N{IDEOGRAPHIC SPACE}\N{ZERO WIDTH SPACE}"  # left out at the end of a wrapped line


def lines_of(text: str, face: Typeface, width: float | None) -> list[Line]:
    lines: list[Line] = []
    start = 0
    for paragraph in text.split("\n"):
        if width is None:
            lines.append((start, paragraph))
        else:
            lines += [(start + offset, line) for offset, line in _wrapped(paragraph, face, width)]
        start += len(paragraph) + 1
    return lines


@lru_cache(maxsize=1024)
def _wrapped(paragraph: str, face: Typeface, width: float) -> list[Line]:
    return list(_fill_lines(for_sdl(paragraph), lambda line: face.width(line) <= width)) or [(0, "")]


def _fill_lines(text: str, fits: Callable[[str], bool]) -> Iterator[Line]:
    """Each line takes as many words as fit. A word that fits no line is broken between its letters."""
    from unicode_segmentation_rs import graphemes, line_break_units  # here, as most games wrap nothing

    def fits_up_to(end: int) -> bool:
        return fits(text[start:end].rstrip(_SPACES))

    words = list(accumulate(map(len, line_break_units(text))))
    letters = list(accumulate(map(len, graphemes(text, True))))
    start = 0
    while start < len(text):
        first = bisect_right(letters, start)
        end = letters[max(_count_that_fit(letters, first, fits_up_to) - 1, first)]
        while end < len(text) and text[end] in _SPACES:  # after a letter that is wider than a line
            end += 1
        whole_words = bisect_right(words, end)
        if whole_words and words[whole_words - 1] > start:
            end = words[whole_words - 1]
        yield start, text[start:end].rstrip(_SPACES)
        start = end


def _count_that_fit(ends: list[int], first: int, fits: Callable[[int], bool]) -> int:
    """The index of the first end that does not fit. The search doubles its step, so it measures no long text."""
    step = 16
    while first + step < len(ends) and fits(ends[first + step]):
        first, step = first + step, 2 * step
    return bisect_left(ends, True, first, min(first + step, len(ends)), key=lambda end: not fits(end))
