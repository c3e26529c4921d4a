"""Particles are entities with no collider, so they move, draw and are saved like any other."""

from random import Random
from typing import Any

from ecs_game import World
from ecs_game.components import Acceleration, Emitter, Particle, Position, Renderable, Velocity
from ecs_game.core.ticks import SLACK
from ecs_game.core.values import duplicate
from ecs_game.graphics.animation.blending import between, color_between
from ecs_game.graphics.animation.easing import heading

STEPS = 12  # a look changes this often in a life, so all of an emitter's particles share this many pictures


def emit_particles(world: World, dt: float) -> None:
    """Spawn the particles that each `Emitter` owes."""
    for entity, emitter, position in world.query(Emitter, Position):
        if not (emitter.burst or emitter.rate):
            continue
        emitter._check(f"Entity {entity}: Emitter")
        emitter._owed += emitter.rate * dt
        streamed = int(emitter._owed + SLACK)
        emitter._owed -= streamed
        if count := emitter.burst + streamed:
            emitter.burst = 0
            noise = Random(f"{world.tick}/{entity}")  # not the world's generator, whose next number is the game's
            for _ in range(count):
                _spawn(world, emitter, position, noise)


def age_particles(world: World, dt: float) -> None:
    """Slow, fade, scale and tint each `Particle`, and despawn it when its time is up."""
    for entity, particle, velocity, look in world.query(Particle, Velocity, Renderable):
        particle.age += dt
        age = particle.age + SLACK * dt  # a life is too short for the rounding errors to outgrow this
        if age >= particle.lifetime:
            world.despawn(entity)
            continue
        if particle._drag:
            kept = 1 / (1 + particle._drag * dt)
            velocity.x *= kept
            velocity.y *= kept
        step = int(age / particle.lifetime * STEPS)
        if step != particle._step:
            particle._step = step
            _restyle(look, particle, step / STEPS)


def _spawn(world: World, emitter: Emitter, origin: Position, noise: Random) -> None:
    looks = emitter._looks()
    look = duplicate(looks[int(noise.random() * len(looks))], {})
    particle = Particle(_drawn(emitter.lifetime, noise))
    particle._drag = emitter.drag
    if emitter.end_opacity != 1:
        particle._opacity = (look.opacity, look.opacity * emitter.end_opacity)
    if emitter.end_scale != 1:
        particle._scale = (look.scale, between(0, look.scale, emitter.end_scale))
    if emitter.end_color is not None:
        particle._color = (look.color, emitter.end_color)
    across, down = heading(emitter.direction + emitter.spread * (noise.random() - 0.5))
    speed = _drawn(emitter.speed, noise)
    x = origin.x + emitter.area[0] * (noise.random() - 0.5)
    y = origin.y + emitter.area[1] * (noise.random() - 0.5)
    pull = [Acceleration(*emitter.acceleration)] if any(emitter.acceleration) else []
    world.spawn(particle, Position(x, y), Velocity(across * speed, down * speed), look, *pull)


def _drawn(choice: float | tuple[float, float], noise: Random) -> float:
    return choice if isinstance(choice, int | float) else noise.uniform(*choice)


def _restyle(look: Any, particle: Particle, share: float) -> None:
    if particle._opacity is not None:
        look.opacity = between(*particle._opacity, share)
    if particle._scale is not None:
        look.scale = between(*particle._scale, share)
    if particle._color is not None:
        look.color = color_between(*particle._color, share)
