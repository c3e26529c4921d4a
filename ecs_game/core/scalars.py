"""Single values that have more than one spelling: NumPy's scalars, absolute paths as text, and surfaces."""

import re
import sys
from typing import Any

# In any platform's form. It needs a folder and a suffix, so that "/help" or a row of a text map is none.
_ABSOLUTE_PATH = re.compile(r"(?:/|[A-Za-z]:[/\\]|\\\\).*[/\\]([^/\\\n]+\.[A-Za-z0-9]{1,8})")
_FROM_NUMPY: dict[str, type] = {"b": bool, "i": int, "u": int, "f": float, "U": str, "S": bytes}  # by `dtype.kind`


def from_numpy(value: Any) -> Any:
    """The Python value that a NumPy scalar equals. Any other value is returned as it is."""
    numpy = sys.modules.get("numpy")  # a game that has such a value has imported it
    if numpy is not None and isinstance(value, numpy.generic) and value.dtype.kind in _FROM_NUMPY:
        return _FROM_NUMPY[value.dtype.kind](value.item())
    return value


def is_numpy_scalar(kind: type) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and issubclass(kind, numpy.generic)


def is_surface(value: object) -> bool:
    pygame = sys.modules.get("pygame")  # a game that has one has imported it
    return pygame is not None and isinstance(value, pygame.Surface)


def is_absolute_path(text: str) -> bool:
    return _ABSOLUTE_PATH.fullmatch(text) is not None


def without_folder(value: Any) -> Any:
    """The name of a file whose absolute path is given as text. Its folder differs from machine to machine."""
    return path[1] if type(value) is str and (path := _ABSOLUTE_PATH.fullmatch(value)) else value


def portable(value: Any) -> Any:
    """What stands for a value in hashes and replay checks."""
    return without_folder(value if type(value) is str else from_numpy(value))
