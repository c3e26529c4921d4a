"""`Parent`, against the loop that a user would write in its place."""

import math
from dataclasses import dataclass
from functools import partial

from ecs_game import Stage, World
from ecs_game.components import Parent, Position, Velocity
from ecs_game.systems import add_standard_systems

from ..layouts import DT
from ..workload import Trial, against_itself, require

COUNT = 3000
SPEED = 60.0  # px/s
OFFSET = (12.0, -5.0)


@dataclass(slots=True)
class Follows:
    entity: int
    offset: tuple[float, float]


def follow(world: World, dt: float) -> None:
    for _, position, follows in world.query(Position, Follows):
        anchor = world.get(follows.entity, Position)
        position.x = anchor.x + follows.offset[0]
        position.y = anchor.y + follows.offset[1]


def children(link: type[Parent] | type[Follows]) -> Trial:
    """Each child has a moving parent of its own."""
    world = World()
    add_standard_systems(world)
    if link is Follows:
        world.add_system(follow, stage=Stage.FINISH)
    parents = [world.spawn(Position(0, row), Velocity(SPEED, 0)) for row in range(COUNT)]
    followers = [world.spawn(Position(), link(parent, OFFSET)) for parent in parents]
    world.step(5)

    def check() -> dict[str, float]:
        x = SPEED * DT * world.tick + OFFSET[0]
        places = (world.get(child, Position) for child in followers)
        placed = sum(math.dist((at.x, at.y), (x, row + OFFSET[1])) < 0.01 for row, at in enumerate(places))
        require(placed == COUNT, f"{placed} of {COUNT} children are beside their parents")
        return {"placed": placed}

    return Trial(world.step, check)


WORKLOADS = [
    against_itself(
        "children", "3,000 children", partial(children, Parent), ("a user's loop", partial(children, Follows)), 1.3
    )
]
