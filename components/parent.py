"""Attaching one entity to another."""

from dataclasses import dataclass

from ecs_game.core.checks import is_pair, require
from ecs_game.physics.data import ParentData


@dataclass(slots=True)
class Parent(ParentData):
    """Keeps this entity's `Position`, if it has one, at `offset` from that of `entity`, and despawns it with that."""

    entity: int
    offset: tuple[float, float] = (0, 0)

    def __post_init__(self) -> None:
        require("Parent entity", self.entity, isinstance(self.entity, int), "the id that spawn() returned")
        require("Parent offset", self.offset, is_pair(self.offset), "two numbers, as in (0, -20)")
