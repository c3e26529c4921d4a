"""All the values of one type, taken apart into columns. Snapshots, hashes, replay checks and saves share this."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from itertools import repeat
from typing import Any

from .bulk import UNSET, are_all, read_column, write_column
from .fields import Stamped
from .values import Layout, layout_of

Columns = dict[str, list[Any]]  # by field. See bulk.py.


class Form(Enum):
    FIELDS = auto()  # a column for each field of the layout, and for each attribute beside those
    REDUCED = auto()  # the engine's own classes that hide their fields: the two columns of `__reduce__`
    WHOLE = auto()  # one column, of the values themselves


class Table:
    """The live components that are filed under `kind`, or one resource, or the events of one type. Never empty."""

    def __init__(self, kind: type, values: list[Any], entities: list[int] | None = None) -> None:
        self.kind, self.values, self.entities = kind, values, entities or []
        exact: type = type(values[0])  # esper's `type_alias` files a subclass under its base
        self.exact = exact
        self.is_mixed = not are_all(values, self.exact)
        is_whole = self.is_mixed or isinstance(values[0], Enum)
        self.layout: Layout | None = None if is_whole else layout_of(exact)

    def attributes(self) -> list[str]:
        """The names that any of the values has in its `__dict__`."""
        names: dict[str, Any] = {}
        if hasattr(self.values[0], "__dict__"):
            for value in self.values:
                names.update(vars(value))
        return list(names)

    def take_apart(self) -> tuple[Form, Columns]:
        """Transient fields are among the columns."""
        values = self.values
        if self.layout is not None and self.exact is not object:
            columns = {name: read_column(values, name, UNSET) for name in self.layout.slots}
            for name in self.attributes():  # not by `getattr`, which would find the class's value for one that lacks it
                columns[name] = [vars(value).get(name, UNSET) for value in values]
            return Form.FIELDS, columns
        if not self.is_mixed and _reduces_itself(self.exact):
            parts = [value.__reduce__() for value in values]
            if all(part[0] is self.exact for part in parts):
                states = [part[2] if len(part) > 2 else None for part in parts]
                return Form.REDUCED, {"arguments": [part[1] for part in parts], "state": states}
        return Form.WHOLE, {"": values}


def _reduces_itself(kind: Any) -> bool:
    """Only the physics' classes are known to give plain data, and to need no more of the copy protocol."""
    return kind.__module__.startswith("ecs_game.physics.") and kind.__reduce__ is not object.__reduce__


def put_together(exact: Any, form: Form, columns: Columns, count: int) -> list[Any]:
    """New values. For those with fields neither `__init__` nor `__post_init__` runs."""
    if form is Form.WHOLE:
        return list(columns[""])
    if form is Form.REDUCED:
        values = [exact(*arguments) for arguments in columns["arguments"]]
        for value, state in zip(values, columns["state"], strict=True):
            if state is not None:
                value.__setstate__(state)
        return values
    layout = layout_of(exact)
    assert layout is not None
    values = list(map(layout.allocate, repeat(exact, count)))
    for name, column in columns.items():
        write_column(values, name, column)
    if issubclass(exact, Stamped):
        write_column(values, "_revision", [0])  # no cache has read them
    return values


@contextmanager
def collector_paused() -> Iterator[None]:
    """While many objects are made and none is garbage, each collection would walk them for nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
