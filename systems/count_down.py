from dataclasses import dataclass

from ecs_game import World
from ecs_game.components import Lifetime, Timer, internals
from ecs_game.core.ticks import on_tick


@dataclass(frozen=True, slots=True)
class TimerRang:
    """The `Timer` of `entity`, which has this `name`, ran out."""

    entity: int
    name: str = ""


def count_down(world: World, dt: float) -> None:
    """Run each `Timer`, emitting `TimerRang`, and despawn each entity whose `Lifetime` is over."""
    for entity, timer in world.query(Timer):
        if timer.running:
            timer.left = on_tick(timer.left - dt, dt)
        while timer.running and timer.left <= 0:
            world.emit(TimerRang(entity, timer.name))
            if timer.repeat:
                internals.check_timer(timer, f"Entity {entity}: Timer")
                timer.left = on_tick(timer.left + timer.seconds, dt)  # what it overran counts, so it keeps time
            else:
                timer.left, timer.running = 0.0, False
    for entity, lifetime in world.query(Lifetime):
        lifetime.seconds = on_tick(lifetime.seconds - dt, dt)
        if lifetime.seconds <= 0:
            world.despawn(entity)
