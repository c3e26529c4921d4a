"""The last collision stage. It turns contacts into new velocities and positions, and into events."""

from dataclasses import dataclass

from ecs_game import World
from ecs_game.physics.character.walking import hold_up_characters, set_down_characters
from ecs_game.physics.continuous.impacts import take_impacts
from ecs_game.physics.dynamics.matching import bounce_touching, end_parted, match_contacts
from ecs_game.physics.dynamics.overlaps import push_apart
from ecs_game.physics.dynamics.sleep import wake_touched
from ecs_game.physics.dynamics.soft_step import solve_contacts, take_up_joints
from ecs_game.physics.stages import Contacts, take_contacts

from ._physics import physics_of, publish


@dataclass(frozen=True, slots=True)
class JointBroke:
    """The event for a `joint` whose `force` exceeded its `break_force`. It held `a` to `b`, and is despawned."""

    joint: int
    a: int
    b: int | None
    force: float


def response(world: World, dt: float) -> None:
    """Bounce, stop and separate the bodies in `Contacts`, and emit `CollisionStarted` and `CollisionEnded`."""
    contacts = world.resource(Contacts)
    physics = physics_of(world)
    physics.ensure_boxes(world.tick, dt)
    step = physics.begin_step(take_contacts(physics, contacts), world.tick, dt)

    # First, the pairs that touch as the tick starts, or that meet slowly.
    wake_touched(step)
    match_contacts(step)  # with those of the tick before, to warm start from their impulses
    bounce_touching(step)
    take_up_joints(step, physics.joints)
    hold_up_characters(step)
    solve_contacts(step)  # all together and with the joints, as each impulse changes what the others need
    push_apart(step)  # by moving them, so that an overlap never turns into speed

    # Then the rest of each path.
    take_impacts(step)  # in time order: each bends a path, on which there may be another
    set_down_characters(step)

    end_parted(step)
    physics.end_step(step)  # write the components, and put to sleep the islands that have come to rest
    publish(world, physics.cache)
    for joint, force in step.broken:
        world.emit(JointBroke(joint.entity, joint.a.entity, joint.b.entity or None, force))
