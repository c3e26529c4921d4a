"""Components that notice their own edits. mypyc cannot compile `__setattr__` for a class that Python extends."""

from typing import TYPE_CHECKING

from .fields import Stamped


class Tracked(Stamped):
    """Raises its revision whenever a field is set, and tells its listeners, so that a cache can read it again."""

    __slots__ = ()

    if not TYPE_CHECKING:  # or type checkers would accept any misspelt field
        __setattr__ = Stamped._set_and_stamp
