from ecs_game import World
from ecs_game.physics.contact import find_contacts
from ecs_game.physics.stages import CandidatePairs, Contacts

from ._space import space_of


def narrow_phase(world: World, dt: float) -> None:
    """Test each of the `CandidatePairs` exactly, along its paths, and leave `Contacts`."""
    pairs = world.resource(CandidatePairs)
    space = space_of(world)
    space.ensure_indexed(world.tick)
    contacts = Contacts()
    contacts._found = find_contacts(space, pairs._bodies(space))
    world.add_resource(contacts)
