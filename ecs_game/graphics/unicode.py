"""Makes any Python string fit for SDL, which takes UTF-8 that ends at the first NUL."""

import re

_UNFIT = re.compile(r"[\0\ud800-\udfff]")  # Python reads a file name that is not UTF-8 as lone surrogates


def for_sdl(text: str) -> str:
    """The text, with a replacement mark for each NUL and lone surrogate."""
    return _UNFIT.sub("\N{REPLACEMENT CHARACTER}", text)
