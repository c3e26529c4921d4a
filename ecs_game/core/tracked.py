"""Components that notice their own edits. mypyc cannot compile `__setattr__` for a class that Python extends."""

from typing import TYPE_CHECKING

from .fields import EDITS, Stamped

_set = object.__setattr__


class Tracked(Stamped):
    """Stamps itself whenever a field is set, so that a cache can tell what to read again.

    While `EDITS.count` stands still, no tracked object has changed and a cache need not even look.
    """

    __slots__ = ()

    if not TYPE_CHECKING:  # or type checkers would accept any misspelt field

        def __setattr__(self, name, value):
            _set(self, name, value)
            EDITS.count += 1
            _set(self, "_revision", EDITS.count)
