"""The World's two ways through its entities: row by row, and column by column."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeVar, overload

from .arrays import ArrayBlock, Arrays
from .columns import Selection
from .rows import rows_of, view_of
from .store import Store, View

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")
Row = TypeVar("Row", covariant=True)
Without = type | tuple[type, ...] | list[type] | set[type] | frozenset[type]
Ids: TypeAlias = "NDArray[int64]"


class Query(Protocol[Row]):
    """What `World.query` returns: an iterator over the rows, which is true if any entity matches."""

    def __iter__(self) -> Iterator[Row]:
        """The rows that this query has not given yet."""

    def __next__(self) -> Row: ...

    def __len__(self) -> int:
        """How many entities match now, including those that a loop has already passed."""

    def single(self) -> Row:
        """The only row. Raises `KeyError` if there is none, and `ValueError` if there are several."""


class Queries:
    """The part of `World` that reads many entities."""

    _store: Store
    _selections: dict[View, Selection]

    @overload
    def query(self, a: type[A], /, *, without: Without = ()) -> Query[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /, *, without: Without = ()) -> Query[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /, *, without: Without = ()) -> Query[tuple[int, A, B, C]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = ()
    ) -> Query[tuple[int, A, B, C, D]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /, *, without: Without = ()
    ) -> Query[tuple[int, A, B, C, D, E]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], f: type[F], /, *, without: Without = ()
    ) -> Query[tuple[int, A, B, C, D, E, F]]: ...
    def query(self, *kinds: type, without: Without = ()) -> Query[tuple[Any, ...]]:
        """Yield `(entity, a, b, ...)` for each entity that has all the types and none of `without`, by ascending id.

        The loop may change the world. It skips entities that stop matching, and does not see new matches.
        """
        return rows_of(self._store, kinds, without)

    @overload
    def arrays(self, a: type, /, *, without: Without = ()) -> AbstractContextManager[tuple[Ids, Arrays]]: ...
    @overload
    def arrays(
        self, a: type, b: type, /, *, without: Without = ()
    ) -> AbstractContextManager[tuple[Ids, Arrays, Arrays]]: ...
    @overload
    def arrays(
        self, a: type, b: type, c: type, /, *, without: Without = ()
    ) -> AbstractContextManager[tuple[Ids, Arrays, Arrays, Arrays]]: ...
    @overload
    def arrays(
        self, a: type, b: type, c: type, d: type, /, *, without: Without = ()
    ) -> AbstractContextManager[tuple[Ids, Arrays, Arrays, Arrays, Arrays]]: ...
    @overload
    def arrays(
        self, a: type, b: type, c: type, d: type, e: type, /, *, without: Without = ()
    ) -> AbstractContextManager[tuple[Ids, Arrays, Arrays, Arrays, Arrays, Arrays]]: ...
    @overload
    def arrays(
        self, a: type, b: type, c: type, d: type, e: type, f: type, /, *, without: Without = ()
    ) -> AbstractContextManager[tuple[Ids, Arrays, Arrays, Arrays, Arrays, Arrays, Arrays]]: ...
    def arrays(self, *kinds: type, without: Without = ()) -> AbstractContextManager[tuple[Any, ...]]:
        """A query for a `with` block. It gives `(entities, a, b, ...)`, where a field such as `a.x` is a NumPy array.

        Changes are written back when the block ends, unless it raises. This needs NumPy.
        """
        view = view_of(self._store, kinds, without)
        selection = self._selections.get(view)
        if selection is None or selection.version != view.version:
            selection = self._selections[view] = Selection(view)
        return ArrayBlock(selection)
