import math

from ecs_game import World
from ecs_game.components import Collider, Renderable, Velocity
from ecs_game.systems import collisions

from components.actors import Mine, Player
from components.progress import Progress


def arm_mines(world: World, dt: float) -> None:
    """When its fuse runs out, a mine turns solid and sets off."""
    speed = 150
    for entity, mine, look in world.query(Mine, Renderable, without=Velocity):
        mine.fuse -= dt
        if mine.fuse <= 0:
            heading = world.random.uniform(0, math.tau)
            world.add(entity, Velocity(speed * math.cos(heading), speed * math.sin(heading)))
            world.add(entity, Collider.circle(12, bounce=1))
            look.outline = 0


def explode_mines(world: World, dt: float) -> None:
    """A mine costs a life, and is gone. So is the player, with the last life."""
    progress = world.resource(Progress)
    for hit in collisions(world, Player, Mine):
        world.despawn(hit.b)
        progress.lives -= 1
        if progress.lives == 0:
            world.despawn(hit.a)
