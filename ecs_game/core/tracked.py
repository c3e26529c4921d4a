"""Components that notice their own edits. mypyc cannot compile `__setattr__` for a class that Python extends."""

from typing import TYPE_CHECKING

from .fields import Stamped


class Tracked(Stamped):
    """Stamps itself whenever a field is set, so that a cache can tell what to read again.

    While `EDITS.count` stands still, no object that a cache has read has changed, and it need not even look.
    """

    __slots__ = ()

    if not TYPE_CHECKING:  # or type checkers would accept any misspelt field
        __setattr__ = Stamped._set_and_stamp
