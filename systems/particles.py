"""Particles are entities with no collider, so they move, draw and are saved like any other."""

from collections.abc import Iterator
from random import Random

from ecs_game import World
from ecs_game.components import Acceleration, Emitter, Particle, Position, Renderable, Velocity, internals
from ecs_game.core.bulk import is_constant
from ecs_game.core.tables import Table, put_together
from ecs_game.core.values import duplicate
from ecs_game.graphics.animation.easing import heading

_LARGEST_BATCH = 16  # of copies of one look. With several looks, the rest of each batch is wasted.


def emit_particles(world: World, dt: float) -> None:
    """Spawn the particles that are due from each `Emitter`."""
    for entity, emitter, position in world.query(Emitter, Position):
        if (emitter.burst or emitter.rate) and (count := internals.take_owed(entity, emitter, dt)):
            noise = Random(f"{world.tick}/{entity}")  # not the world's generator, whose next number is the game's
            _spawn(world, emitter, position, count, noise)


def age_particles(world: World, dt: float) -> None:
    """Slow, fade, scale and tint each `Particle`, and despawn it when its time is up."""
    for entity in internals.advance_particles(world.query(Particle, Velocity, Renderable), dt):
        world.despawn(entity)


def _spawn(world: World, emitter: Emitter, origin: Position, count: int, noise: Random) -> None:
    supplies = [_copies(look, count) for look in internals.looks_of(emitter)]
    for _ in range(count):
        look = next(supplies[int(noise.random() * len(supplies))])
        particle = internals.new_particle(emitter, look, _drawn(emitter.lifetime, noise))
        across, down = heading(emitter.direction + emitter.spread * (noise.random() - 0.5))
        speed = _drawn(emitter.speed, noise)
        x = origin.x + emitter.area[0] * (noise.random() - 0.5)
        y = origin.y + emitter.area[1] * (noise.random() - 0.5)
        pull = [Acceleration(*emitter.acceleration)] if any(emitter.acceleration) else []
        world.spawn(particle, Position(x, y), Velocity(across * speed, down * speed), look, *pull)


def _copies(look: Renderable, count: int) -> Iterator[Renderable]:
    """Without end. They are made in batches, a field at a time, which is several times as fast as one by one."""
    form, columns = Table(type(look), [look]).take_apart()
    mutable = {name: column[0] for name, column in columns.items() if not is_constant(column[0])}
    batch = min(count, _LARGEST_BATCH)
    while True:
        columns |= {name: [duplicate(value, {}) for _ in range(batch)] for name, value in mutable.items()}
        yield from put_together(type(look), form, columns, batch)


def _drawn(choice: float | tuple[float, float], noise: Random) -> float:
    return choice if isinstance(choice, int | float) else noise.uniform(*choice)
