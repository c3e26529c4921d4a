"""Attaching one entity to another."""

from dataclasses import KW_ONLY, dataclass

from ecs_game.core.checks import is_number, is_pair, require
from ecs_game.physics.data import ParentData


@dataclass(slots=True)
class Parent(ParentData):
    """Attaches this entity to another `entity`. It stays at `offset` from that parent, and is despawned with it."""

    entity: int
    offset: tuple[float, float] = (0, 0)
    _: KW_ONLY
    rotation: float | None = 0
    """If the parent has a `Rotation`, the offset turns with it, and these degrees are added for the child.

    With None, neither turns, as for a health bar.
    """

    def __post_init__(self) -> None:
        require("Parent entity", self.entity, isinstance(self.entity, int), "the id that spawn() returned")
        require("Parent offset", self.offset, is_pair(self.offset), "two numbers, as in (0, -20)")
        require("Parent rotation", self.rotation, self.rotation is None or is_number(self.rotation), "degrees, or None")
