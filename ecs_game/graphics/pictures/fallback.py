"""Finds an installed font for a character that a label's own font lacks.

Only a fixed list of well-known fonts is tried, in a fixed order. So the search is short, and one machine always gives
the same answer.
"""

import unicodedata
import warnings
from functools import cache, lru_cache
from itertools import groupby

from ...errors import GameFileError
from ..backend import pygame
from .fonts import FontFile, InstalledFont, font_at

# How their names start, in pygame's spelling: lower case, with no spaces.
KNOWN_FONTS = (
    *("segoeui", "segoeuisymbol", "yugothic", "msgothic", "microsoftyahei", "simsun", "malgungothic"),  # Windows
    *("nirmalaui", "leelawadeeui"),
    *("hiraginosans", "pingfang", "applesdgothicneo", "arialunicode", "applesymbols"),  # macOS
    *("dejavusans", "notosanscjk", "sourcehansans", "wenquanyi", "droidsansfallback"),  # Linux
    *("ipapgothic", "vlpgothic", "nanumgothic", "notosanssymbols", "freesans", "unifont"),
)
_PROBE_SIZE = 24
_IN_NO_FONT = "\uffff"  # Unicode never assigns it, so it gives a font's mark for a missing character


def split_by_font(line: str, own: FontFile) -> list[tuple[FontFile, str]]:
    """The parts of a line, each with the font that draws it."""
    fonts: list[FontFile] = []
    for letter in line:
        follows = fonts and unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf")  # as an accent does its letter
        fonts.append(fonts[-1] if follows else _font_for(letter, own))
    runs = groupby(zip(fonts, line, strict=True), lambda pair: pair[0])
    return [(font, "".join(letter for _, letter in run)) for font, run in runs]


@lru_cache(maxsize=16384)
def _font_for(letter: str, own: FontFile) -> FontFile:
    is_drawn = letter.isprintable() or letter == "\N{IDEOGRAPHIC SPACE}"
    if letter.isascii() or not is_drawn or letter == "\N{REPLACEMENT CHARACTER}" or _has(own, letter):
        return own
    script = unicodedata.name(letter, "?").split()[0].lower()  # Noto has a font for each, such as Noto Sans Thai
    fonts = (installed_font(name, own is None) for name in (*KNOWN_FONTS, f"notosans{script}"))
    return next((font for font in fonts if font is not None and _has(font, letter)), own)


def _has(file: FontFile, letter: str) -> bool:
    """pygame.font cannot be asked, so the picture is compared with that of a missing character."""
    return _picture(file, letter) != _picture(file, _IN_NO_FONT)


def _picture(file: FontFile, letter: str) -> bytes:
    font = font_at(file, _PROBE_SIZE)
    return pygame.image.tobytes(font.render(letter, True, "white"), "RGBA") if font.size(letter)[0] else b""


@lru_cache(maxsize=512)
def installed_font(start: str, bold: bool) -> InstalledFont | None:
    """The font with the shortest name that starts so, if there is one that works."""
    name = min((name for name in _installed_names() if name.startswith(start)), key=len, default=None)
    path = name and pygame.font.match_font(name, bold)
    if not path:
        return None
    try:
        font_at(InstalledFont(path), _PROBE_SIZE)
    except GameFileError:
        return None
    return InstalledFont(path)


@cache
def _installed_names() -> list[str]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pygame warns where the system cannot list its fonts
        return sorted(filter(None, pygame.font.get_fonts()))
