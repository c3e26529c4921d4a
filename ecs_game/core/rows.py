"""What a query returns."""

from collections.abc import Iterator
from typing import Any, Final, final

from mypy_extensions import i64

from ..errors import MissingError
from .checks import refuse_kind
from .store import Store, View

NO_ROWS: Final[Iterator[Any]] = iter(())


@final
class Rows:
    """One pass over a query. It skips what has left the query since the pass began."""

    def __init__(self, store: Store, view: View) -> None:
        self.store = store
        self.view = view
        self.rows = view.in_order()
        self.version = view.version
        self.index: i64 = 0

    def __iter__(self) -> Iterator[Any]:
        return self if self.rows else NO_ROWS  # which ends sooner: compiled, raising StopIteration is slow

    def __next__(self) -> Any:
        while self.index < len(self.rows):
            row = self.rows[self.index]
            self.index += 1
            if self.version == self.view.version:
                return row
            current = self.matches().get(row[0])
            if current is not None:
                return current
        raise StopIteration

    def __len__(self) -> int:
        return len(self.matches())

    def __repr__(self) -> str:
        return f"<Query of {self.terms()}: {len(self.view.rows)} entities>"

    def single(self) -> Any:
        matches = self.matches()
        if not matches:
            raise MissingError(
                f"No entity has {self.terms()}, and single() needs one. "
                "If there may be none, loop over the query, or test it first with `if`."
            )
        if len(matches) > 1:
            some = ", ".join([str(entity) for entity in sorted(matches)[:5]]) + ("..." if len(matches) > 5 else "")
            raise ValueError(
                f"{len(matches)} entities have {self.terms()} ({some}), and single() needs exactly one. "
                "Loop over the query, or add a component that marks the one."
            )
        return self.view.in_order()[0]

    def matches(self) -> dict[int, Any]:
        if self.view.stale:
            self.store.view(self.view.types, self.view.without)
        return self.view.rows

    def terms(self) -> str:
        wanted = " and ".join([kind.__name__ for kind in self.view.types])
        unwanted = " or ".join([kind.__name__ for kind in self.view.without])
        return f"{wanted} without {unwanted}" if unwanted else wanted


def rows_of(store: Store, types: tuple[Any, ...], without: Any) -> Rows:
    return Rows(store, view_of(store, types, without))


def view_of(store: Store, types: tuple[Any, ...], without: Any) -> View:
    is_several = isinstance(without, (tuple, list, set, frozenset))
    excluded: tuple[Any, ...] = tuple(without) if is_several else (without,)
    for kinds in (types, excluded):
        for kind in kinds:
            if not isinstance(kind, type):
                refuse_kind(kind)
    if not types:
        raise TypeError("A query needs at least one component type, as in world.query(Position).")
    return store.view(types, excluded)
