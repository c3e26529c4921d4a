from ecs_game import World
from ecs_game.physics.stages import CandidatePairs

from ._space import space_of


def broad_phase(world: World, dt: float) -> None:
    """Find the colliders whose paths come near each other, with a spatial hash, and leave `CandidatePairs`."""
    space = space_of(world)
    space.index(world.tick)
    pairs = CandidatePairs()
    pairs._found = space.pairs
    world.add_resource(pairs)
