"""Particles are entities with no collider, so they move, draw and are saved like any other."""

from random import Random

from ecs_game import World
from ecs_game.components import Acceleration, Emitter, Particle, Position, Renderable, Velocity, internals
from ecs_game.core.values import duplicate
from ecs_game.graphics.animation.easing import heading


def emit_particles(world: World, dt: float) -> None:
    """Spawn the particles that are due from each `Emitter`."""
    for entity, emitter, position in world.query(Emitter, Position):
        if (emitter.burst or emitter.rate) and (count := internals.take_owed(entity, emitter, dt)):
            noise = Random(f"{world.tick}/{entity}")  # not the world's generator, whose next number is the game's
            for _ in range(count):
                _spawn(world, emitter, position, noise)


def age_particles(world: World, dt: float) -> None:
    """Slow, fade, scale and tint each `Particle`, and despawn it when its time is up."""
    for entity in internals.advance_particles(world.query(Particle, Velocity, Renderable), dt):
        world.despawn(entity)


def _spawn(world: World, emitter: Emitter, origin: Position, noise: Random) -> None:
    looks = internals.looks_of(emitter)
    look = duplicate(looks[int(noise.random() * len(looks))], {})
    particle = internals.new_particle(emitter, look, _drawn(emitter.lifetime, noise))
    across, down = heading(emitter.direction + emitter.spread * (noise.random() - 0.5))
    speed = _drawn(emitter.speed, noise)
    x = origin.x + emitter.area[0] * (noise.random() - 0.5)
    y = origin.y + emitter.area[1] * (noise.random() - 0.5)
    pull = [Acceleration(*emitter.acceleration)] if any(emitter.acceleration) else []
    world.spawn(particle, Position(x, y), Velocity(across * speed, down * speed), look, *pull)


def _drawn(choice: float | tuple[float, float], noise: Random) -> float:
    return choice if isinstance(choice, int | float) else noise.uniform(*choice)
