"""NumPy columns over a query. A field is copied when it is first used, and what changed is written back at the end."""

import dataclasses
import inspect
from functools import cache, lru_cache
from types import ModuleType, UnionType
from typing import TYPE_CHECKING, Any, NamedTuple, Union, get_args, get_origin

from ..errors import did_you_mean
from .columns import Selection
from .fields import MutableVector, float_fields_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_AXES = ("x", "y")
_DTYPES = {"float": "float64", "int": "int64", "bool": "bool"}  # of a union, the first that it has counts


class Arrays:
    """The components of one type in `World.arrays`. Each number or bool field is a NumPy array, by entity."""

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
        return f"<Arrays of {kind.__name__}: {', '.join(_fields_of(kind)) or 'none'}>"


class UsedField(NamedTuple):
    read: Any  # the packed values, as they were read, or None if the whole column was set first
    memory: bytearray | None  # the column's own. Comparing it with `read` is one `memcmp`. Bools have none.
    column: "NDArray[Any]"


class ArrayBlock:
    """One `with` block, and the fields that it has used."""

    def __init__(self, selection: Selection) -> None:
        self.numpy = _numpy()
        self.selection = selection
        self.used: dict[tuple[int, str], UsedField] = {}
        self.vectors: dict[int, tuple[Any, Any]] = {}  # `x` and `y` are read and written together
        self.is_open = True

    def __enter__(self) -> tuple[Any, ...]:
        entities = self.numpy.frombuffer(self.selection.entities or b"", "int64")
        return (entities, *[Arrays(self, place) for place in range(len(self.selection.types))])

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.is_open = False
        for field in self.used.values():
            field.column.setflags(write=False)  # a later write would reach no component
        if error is None:
            self._write_back()

    def column(self, place: int, name: str) -> "NDArray[Any]":
        if not self.is_open:
            raise RuntimeError(
                f"The column {self._title(place, name)} is used after its `with world.arrays(...)` block has ended. "
                "Move this into the block, or call world.arrays() again."
            )
        field = self.used.get((place, name))
        if field is None:
            field = self.used[place, name] = self._read(place, name)
        return field.column

    def assign(self, place: int, name: str, value: object) -> None:
        kind = self.selection.types[place]
        is_vector = name in _AXES and not _is_frozen(kind) and issubclass(kind, MutableVector)
        if is_vector and self.is_open and place not in self.vectors and (place, name) not in self.used:
            column = self.numpy.empty(len(self.selection.rows))  # every row is set, so none has to be read
            self._fill(column, place, name, value)
            self.used[place, name] = UsedField(None, None, column)
        else:
            self._fill(self.column(place, name), place, name, value)

    def _fill(self, column: "NDArray[Any]", place: int, name: str, value: object) -> None:
        if value is column:  # as after `a.x += 1`
            return
        title = self._title(place, name)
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

    def _write_back(self) -> None:
        changed = {key: field for key, field in self.used.items() if field.memory is None or field.memory != field.read}
        for place, kind in enumerate(self.selection.types):
            if issubclass(kind, MutableVector):
                self._write_vectors(place, changed.pop((place, "x"), None), changed.pop((place, "y"), None))
        for (place, name), (read, _, column) in changed.items():
            gathered = self.selection.gathered(place)
            if column.dtype.kind == "f":
                gathered.write_floats(name, read, column)
            else:
                gathered.write_ints(name, read, column.astype("int64", copy=False), column.dtype.kind == "b")

    def _write_vectors(self, place: int, x: UsedField | None, y: UsedField | None) -> None:
        if x and y and place not in self.vectors:
            self.selection.gathered(place).overwrite_vectors(x.column, y.column)
        elif x or y:
            gathered = self.selection.gathered(place)
            old_x, old_y = self.vectors.get(place) or gathered.read_vectors()
            gathered.write_vectors(old_x, old_y, x.column if x else old_x, y.column if y else old_y)

    def _read(self, place: int, name: str) -> UsedField:
        kind, gathered = self.selection.types[place], self.selection.gathered(place)
        declared = _fields_of(kind).get(name)
        if declared is None:
            raise AttributeError(
                f"{kind.__name__} has no number or bool field {name!r}.{did_you_mean(name, _fields_of(kind))} "
                f"A column needs a field that the class declares as float, int or bool, as in `{name}: float`."
            )
        values: Any
        try:
            if name in _AXES and issubclass(kind, MutableVector):
                if place not in self.vectors:
                    self.vectors[place] = gathered.read_vectors()
                values = self.vectors[place][_AXES.index(name)]
            elif declared == "float":
                values = gathered.read_floats(name)
            else:
                values = gathered.read_ints(name, declared == "bool")
        except (TypeError, ValueError, OverflowError, AttributeError):
            self._blame(place, name, declared)
            raise
        memory = bytearray(values)
        column = self.numpy.frombuffer(memory, "float64" if declared == "float" else "int64")
        field = UsedField(values, None, column != 0) if declared == "bool" else UsedField(values, memory, column)
        if _is_frozen(kind):
            field.column.setflags(write=False)
        return field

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


def _numpy() -> ModuleType:
    try:
        import numpy
    except ImportError:
        raise ImportError("world.arrays() needs NumPy, which is not installed. Run: pip install numpy") from None
    _keep_freed_memory(numpy)
    return numpy


@cache
def _keep_freed_memory(numpy: ModuleType) -> None:
    """glibc would give the columns' memory back after each block, and the page faults would triple the next one's time.

    It keeps twice the size of the largest array that it has seen freed. This one is never touched, so it costs nothing.
    """
    numpy.empty(8 * 2**20, "uint8")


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


@lru_cache(maxsize=1024)
def _is_frozen(kind: type) -> bool:
    return bool(getattr(getattr(kind, "__dataclass_params__", None), "frozen", False))


def _declared_type(annotation: object) -> str | None:
    if isinstance(annotation, str):
        words = [word.strip() for word in annotation.split("|")]
    else:
        members = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
        words = [member.__name__ for member in members if member in (float, int, bool)]
    return next((word for word in _DTYPES if word in words), None)
