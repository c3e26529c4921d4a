"""The third collision stage. It finds which of the candidates really meet, when, and along which normal."""

from ecs_game import World
from ecs_game.physics.narrow.phase import collide_moving, collide_pairs
from ecs_game.physics.stages import CandidatePairs, contacts_from, pairs_of_shapes

from ._physics import physics_of


def narrow_phase(world: World, dt: float) -> None:
    """Test each of the `CandidatePairs` exactly, along its paths, and leave `Contacts`."""
    candidates = world.resource(CandidatePairs)
    physics = physics_of(world)
    physics.ensure_boxes(world.tick, dt)
    pairs = pairs_of_shapes(physics, candidates)

    # Of each pair, measure the gap as the tick starts. If there is one, find the time of impact.
    found = collide_moving(physics.broad, pairs)
    collide_pairs(physics.broad, pairs, found)  # the same against resting shapes and tiles, whose seams are no surface
    world.add_resource(contacts_from(found))
