"""Copying one field of many components to a packed array, and back. These are the loops behind `World.arrays`.

What was read comes back as `Any`, because mypyc never frees a `vec` that Python passes to a parameter of that type.
"""

from operator import index
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .fields import MutableAngle, MutableVector, assign_angle, report_write
from .store import View


@final
class Gathered:
    """The components of one type in a query's rows. Those with compiled fields are also kept in a typed array."""

    def __init__(self, rows: list[Any], place: int, kind: type) -> None:
        objects: list[Any] = [row[place] for row in rows]
        self.objects: Final = objects
        self.vectors: Final = vec[MutableVector](objects) if issubclass(kind, MutableVector) else vec[MutableVector]()
        self.angles: Final = vec[MutableAngle](objects) if issubclass(kind, MutableAngle) else vec[MutableAngle]()

    def read_vectors(self) -> tuple[vec[float], vec[float]]:
        """`x` and `y` together, because fetching the objects is most of the cost."""
        vectors = self.vectors
        count: i64 = len(vectors)
        across, down = vec[float]([0.0] * count), vec[float]([0.0] * count)
        for row in range(count):
            across[row] = vectors[row].x
            down[row] = vectors[row].y
        return across, down

    def write_vectors(self, read_x: Any, read_y: Any, column_x: Any, column_y: Any) -> None:
        """Write the values that have changed, as Python code would, so that only their bodies wake."""
        old_x: vec[float] = read_x
        old_y: vec[float] = read_y
        vectors, new_x, new_y = self.vectors, vec[float](column_x), vec[float](column_y)
        count: i64 = len(vectors)
        for row in range(count):
            x, y = new_x[row], new_y[row]
            has_x, has_y = differ(old_x[row], x), differ(old_y[row], y)
            if has_x or has_y:
                vector = vectors[row]
                if has_x:
                    vector.x = x
                if has_y:
                    vector.y = y
                if vector._listener is not None:
                    report_write(vector)

    def overwrite_vectors(self, column_x: Any, column_y: Any) -> None:
        """As `write_vectors`, for columns that were set without being read."""
        vectors, new_x, new_y = self.vectors, vec[float](column_x), vec[float](column_y)
        count: i64 = len(vectors)
        for row in range(count):
            vector, x, y = vectors[row], new_x[row], new_y[row]
            if differ(vector.x, x) or differ(vector.y, y):
                vector.x = x
                vector.y = y
                if vector._listener is not None:
                    report_write(vector)

    def read_floats(self, name: str) -> vec[float]:
        objects, angles = self.objects, self.angles
        count: i64 = len(objects)
        values = vec[float]([0.0] * count)
        if len(angles) > 0 and name == "degrees":
            for row in range(count):
                values[row] = angles[row].degrees
        else:
            for row in range(count):
                values[row] = getattr(objects[row], name)
        return values

    def read_ints(self, name: str, as_bools: bool) -> vec[i64]:
        objects = self.objects
        count: i64 = len(objects)
        values = vec[i64]([0] * count)
        for row in range(count):
            value = getattr(objects[row], name)
            if as_bools:
                values[row] = 1 if value else 0
            else:
                values[row] = value if isinstance(value, int) else index(value)
        return values

    def write_floats(self, name: str, read: Any, column: Any) -> None:
        before: vec[float] = read
        objects, angles, after = self.objects, self.angles, vec[float](column)
        count: i64 = len(objects)
        if len(angles) > 0 and name == "degrees":
            for row in range(count):
                if differ(before[row], after[row]):
                    assign_angle(angles[row], after[row])
        else:
            for row in range(count):
                if differ(before[row], after[row]):
                    setattr(objects[row], name, after[row])

    def write_ints(self, name: str, read: Any, column: Any, as_bools: bool) -> None:
        before: vec[i64] = read
        objects, after = self.objects, vec[i64](column)
        count: i64 = len(objects)
        for row in range(count):
            if before[row] != after[row]:
                if as_bools:
                    setattr(objects[row], name, after[row] != 0)
                else:
                    setattr(objects[row], name, after[row])


def differ(before: float, after: float) -> bool:
    return before != after and (before == before or after == after)  # one NaN is as good as another


@final
class Selection:
    """A query's rows at one moment. It serves until the query changes, and gathers each type on first use."""

    def __init__(self, view: View) -> None:
        self.types: Final = view.types
        self.version: Final = view.version
        self.rows: Final = view.in_order()
        self.entities: Final = vec[i64]([row[0] for row in self.rows])
        self.by_place: Final[dict[int, Gathered]] = {}

    def gathered(self, place: int) -> Gathered:
        if place not in self.by_place:
            self.by_place[place] = Gathered(self.rows, place + 1, self.types[place])
        return self.by_place[place]
