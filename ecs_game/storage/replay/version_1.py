"""Comparing a world with the checks of format version 1, which took each value as it was spelt.

Absolute paths went in with their folder, and the file does not say which folder that was. In another one, the checks
that hold such a path cannot be compared. The others still are.
"""

from functools import lru_cache
from typing import Any

from ...core.scalars import is_absolute_path, without_folder
from ...core.world import World
from ...maps.cells import Cells, digested_with
from .checks import Checks, checks_of, differing


class OldChecks:
    def __init__(self) -> None:
        self.skipped: set[str] = set()
        self._moved: bool | None = None  # unknown until the world holds an absolute path
        self._met_path = False
        self._old_cells = lru_cache(maxsize=64)(lambda cells: digested_with(cells, self._as_spelt))

    def differing(self, world: World, expected: Checks, may_have_moved: bool) -> set[str]:
        """The names of the checks that can be compared, and differ."""
        found, _ = checks_of(world, simplify=self._as_spelt)
        names = differing(found, expected) - self.skipped
        if may_have_moved and self._met_path and (self._moved is None or (self._moved and names)):
            with_paths = differing(found, checks_of(world, simplify=without_folder)[0])
            if with_paths and self._moved is None:
                self._moved = bool(names & with_paths)
            self.skipped |= names & with_paths
        return names - self.skipped

    def _as_spelt(self, value: Any) -> Any:
        if type(value) is str and is_absolute_path(value):
            self._met_path = True
        return self._old_cells(value) if type(value) is Cells else value
