"""NumPy columns over a query. A field is copied when it is first used, and what changed is written back at the end."""

import dataclasses
import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import ModuleType, UnionType
from typing import TYPE_CHECKING, Any, Union, get_args, get_origin

from ..errors import did_you_mean
from .columns import Selection
from .fields import float_fields_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_DTYPES = {"float": "float64", "int": "int64", "bool": "bool"}  # of a union, the first that it has counts


class Columns:
    """The components of one type in `World.arrays`. Each number or bool field is a NumPy array, a row an entity."""

    __slots__ = ("_block", "_place")
    _block: "ArrayBlock"
    _place: int

    def __init__(self, _block: "ArrayBlock", _place: int) -> None:
        object.__setattr__(self, "_block", _block)
        object.__setattr__(self, "_place", _place)

    def __getattr__(self, name: str) -> "NDArray[Any]":
        if name.startswith("__"):  # Python or NumPy is looking for a protocol
            raise AttributeError(name)
        return self._block.column(self._place, name)

    def __setattr__(self, name: str, value: "ArrayLike") -> None:
        self._block.assign(self._place, name, value)

    def __repr__(self) -> str:
        kind = self._block.selection.types[self._place]
        return f"<Columns of {kind.__name__}: {', '.join(_fields_of(kind)) or 'none'}>"


class ArrayBlock:
    """The columns that one `with` block has used, each with the values that it started from."""

    def __init__(self, numpy: ModuleType, selection: Selection) -> None:
        self.numpy = numpy
        self.selection = selection
        self.used: dict[tuple[int, str], tuple[Any, NDArray[Any]]] = {}
        self.is_open = True

    def column(self, place: int, name: str) -> "NDArray[Any]":
        if not self.is_open:
            raise RuntimeError(
                f"The column {self._title(place, name)} is used after its `with world.arrays(...)` block has ended. "
                "Move this into the block."
            )
        if (place, name) not in self.used:
            self.used[place, name] = self._read(place, name)
        return self.used[place, name][1]

    def assign(self, place: int, name: str, value: object) -> None:
        column, title = self.column(place, name), self._title(place, name)
        if value is column:  # as after `a.x += 1`
            return
        if not column.flags.writeable:
            raise AttributeError(f"{title} cannot be set, because its class is frozen. Remove frozen=True.")
        try:
            self.numpy.copyto(column, value)
        except TypeError:
            given = self.numpy.asarray(value).dtype
            raise TypeError(
                f"{title} is a column of {column.dtype}, and cannot take {given}. "
                "Convert the values with astype(), or change the field's declared type."
            ) from None
        except ValueError:
            raise ValueError(
                f"{title} has {len(column)} rows, and cannot take the shape {self.numpy.shape(value)}. "
                f"Give one value, or one for each row. To set some rows, write columns.{name}[mask] = values."
            ) from None

    def write_back(self) -> None:
        for (place, name), (before, column) in self.used.items():
            gathered = self.selection.gathered(place)
            if column.dtype.kind == "f":
                gathered.write_floats(name, before, column)
            else:
                gathered.write_ints(name, before, column.astype("int64", copy=False), column.dtype.kind == "b")

    def close(self) -> None:
        self.is_open = False
        for _, column in self.used.values():
            column.flags.writeable = False  # a later write would reach no component

    def _read(self, place: int, name: str) -> "tuple[Any, NDArray[Any]]":
        kind, gathered = self.selection.types[place], self.selection.gathered(place)
        declared = _fields_of(kind).get(name)
        if declared is None:
            raise AttributeError(
                f"{kind.__name__} has no number or bool field {name!r}.{did_you_mean(name, _fields_of(kind))} "
                f"A column needs a field that the class declares as float, int or bool, as in `{name}: float`."
            )
        try:
            values = gathered.read_floats(name) if declared == "float" else gathered.read_ints(name, declared == "bool")
        except (TypeError, ValueError, OverflowError, AttributeError):
            self._blame(place, name, declared)
            raise
        packed = _array_over(self.numpy, values, "float64" if declared == "float" else "int64")
        column = packed.astype(_DTYPES[declared])
        column.flags.writeable = not getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
        return values, column

    def _blame(self, place: int, name: str, declared: str) -> None:
        for row in self.selection.rows:
            where = f"Entity {row[0]}: {self._title(place, name)}"
            if not hasattr(row[place + 1], name):
                raise AttributeError(f"{where} is declared, but was never set. Set it in __init__.") from None
            value = getattr(row[place + 1], name)
            is_int = isinstance(value, int | self.numpy.integer) and -(2**63) <= value < 2**63
            if not (is_int or (declared == "float" and isinstance(value, float | self.numpy.floating))):
                raise TypeError(
                    f"{where} is {value!r}, which a column of {_DTYPES[declared]} cannot hold. "
                    "Change the value or the field's declared type, or use world.query() for this field."
                ) from None

    def _title(self, place: int, name: str) -> str:
        return f"{self.selection.types[place].__name__}.{name}"


@contextmanager
def arrays_over(selection: Selection) -> Iterator[tuple[Any, ...]]:
    block = ArrayBlock(_numpy(), selection)
    entities = _array_over(block.numpy, selection.entities, "int64")
    try:
        yield (entities, *[Columns(block, place) for place in range(len(selection.types))])
        block.write_back()
    finally:
        block.close()


def _array_over(numpy: ModuleType, values: Any, dtype: str) -> "NDArray[Any]":
    """It cannot be written to."""
    array: NDArray[Any] = numpy.frombuffer(values if len(values) else b"", dtype)
    return array


def _numpy() -> ModuleType:
    try:
        import numpy
    except ImportError:
        raise ImportError("world.arrays() needs NumPy, which is not installed. Run: pip install numpy") from None
    return numpy


@lru_cache(maxsize=1024)
def _fields_of(kind: type) -> dict[str, str]:
    """The declared type of each field that can be a column. Values are not asked: they vary, and there may be none."""
    annotations: dict[str, object] = dict.fromkeys(float_fields_of(kind), float)
    if dataclasses.is_dataclass(kind):
        annotations |= {field.name: field.type for field in dataclasses.fields(kind)}
    else:
        for base in reversed(kind.__mro__):
            annotations |= inspect.get_annotations(base)
    found = {name: _declared_type(annotation) for name, annotation in annotations.items() if name[0] != "_"}
    return {name: declared for name, declared in found.items() if declared}


def _declared_type(annotation: object) -> str | None:
    if isinstance(annotation, str):
        words = [word.strip() for word in annotation.split("|")]
    else:
        members = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
        words = [member.__name__ for member in members if member in (float, int, bool)]
    return next((word for word in _DTYPES if word in words), None)
