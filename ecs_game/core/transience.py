"""Fields that are no part of the state."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

ADVICE = "declare the field in the body of its class as `name: Type = transient()`"


class TransientField(dataclasses.Field):  # type: ignore[type-arg]
    """A dataclass takes it as a field. In any other class it stays, and gives the default until one is set."""

    __slots__ = ()

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return self
        if self.default_factory is dataclasses.MISSING:
            return self.default
        return vars(instance).setdefault(self.name, self.default_factory())


def transient(default: Any = None, *, default_factory: Callable[[], Any] | None = None) -> Any:
    """Declare a field that is not game state, such as a cache or an open file, in a dataclass or a plain class.

    Hashes and saves ignore it, and a snapshot keeps the same object instead of a copy.
    """
    given: Any = {"default": default} if default_factory is None else {"default_factory": default_factory}
    field = dataclasses.field(**given, metadata={"transient": True}, compare=False, repr=False)
    field.__class__ = TransientField  # the arguments of `Field` itself differ between versions of Python
    return field


@functools.lru_cache(maxsize=1024)
def transient_names(kind: type) -> frozenset[str]:
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    marked = {name for base in kind.__mro__ for name, member in vars(base).items() if type(member) is TransientField}
    return frozenset(marked | {field.name for field in fields if field.metadata.get("transient")})
