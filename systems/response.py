from ecs_game import World
from ecs_game.physics.collision import CollisionEnded, CollisionStarted
from ecs_game.physics.ledger import Ledger
from ecs_game.physics.response import Response
from ecs_game.physics.stages import Contacts

from ._space import space_of


def response(world: World, dt: float) -> None:
    """Bounce, stop and separate the bodies in `Contacts`, and emit `CollisionStarted` and `CollisionEnded`."""
    contacts = world.resource(Contacts)
    if world.try_resource(Ledger) is None:
        world.add_resource(Ledger())
    ledger = world.resource(Ledger)
    ledger.started = world._events.batch(CollisionStarted)
    ledger.ended = world._events.batch(CollisionEnded)
    space = space_of(world)
    space.ensure_indexed(world.tick)
    Response(space, ledger).run(contacts._take(space), dt)
