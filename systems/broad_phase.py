"""The second collision stage. Testing every pair would take too long, so it finds the few that are near."""

from ecs_game import World
from ecs_game.physics.stages import CandidatePairs

from ._physics import physics_of


def broad_phase(world: World, dt: float) -> None:
    """Find the colliders whose paths come near each other, with a spatial hash, and leave `CandidatePairs`."""
    physics = physics_of(world)
    physics.read_changes()
    physics.fit_boxes(world.tick, dt)  # a swept bounding box holds the whole of a path, so speed cannot hide a pair

    pairs = physics.broad.pair_moving()  # file those boxes in a hash, and test the ones in neighbouring cells
    physics.broad.pair_with_resting(pairs)  # static and sleeping bodies stay in a hash of their own
    physics.broad.pair_with_tiles(pairs)  # a tile layer is a grid already
    world.add_resource(CandidatePairs(pairs))
