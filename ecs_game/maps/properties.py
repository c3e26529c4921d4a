"""A tile's custom values, frozen so that any number of cells and snapshots can share them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import MissingError, unknown


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Properties(Mapping[str, Any]):
    """A mapping that cannot change. It equals a dict with the same items."""

    pairs: tuple[tuple[str, Any], ...] = ()

    def __getitem__(self, name: str) -> Any:
        for known, value in self.pairs:
            if known == name:
                return value
        raise MissingError(unknown("property name", name, self))

    def get(self, name: str, default: Any = None) -> Any:
        return dict(self.pairs).get(name, default)  # a miss is common here, and needs no spelling help

    def __contains__(self, name: object) -> bool:
        return name in dict(self.pairs)

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self.pairs)

    def __len__(self) -> int:
        return len(self.pairs)

    def __hash__(self) -> int:
        return hash(self.pairs)

    def __repr__(self) -> str:
        return repr(dict(self.pairs))


_PLAIN = frozenset({type(None), bool, int, float, str, Properties})


def frozen(value: Any) -> Any:
    """The value with each mapping in it made `Properties`, each list a tuple and each set a frozenset."""
    if type(value) in _PLAIN:
        return value
    if type(value) is tuple:
        return value if _PLAIN.issuperset(map(type, value)) else tuple(map(frozen, value))
    if isinstance(value, Mapping):
        return Properties(tuple((name, frozen(value[name])) for name in sorted(value, key=str)))
    if type(value) is list:
        return tuple(map(frozen, value))
    return frozenset(value) if isinstance(value, set) else value
