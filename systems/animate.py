from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from ecs_game import World
from ecs_game.components import Animation, Renderable
from ecs_game.core.checks import is_number, require
from ecs_game.core.ticks import SLACK, has_reached, on_tick, wrapped


@dataclass(frozen=True, slots=True)
class AnimationEnded:
    """The last frame of `clip`, which does not loop, has had its time on `entity`."""

    entity: int
    clip: str


def animate(world: World, dt: float) -> None:
    """Put each `Animation`'s frame in the entity's `Renderable`, and emit `AnimationEnded`."""
    for entity, animation in world.query(Animation):
        if not animation.ended and _advance(entity, animation, dt):
            world.emit(AnimationEnded(entity, animation.clip))
        look = world.try_get(entity, Renderable)
        if look is not None and look.image is not animation.image:  # any write would have it painted again
            look.image = animation.image


def _advance(entity: int, animation: Animation, dt: float) -> bool:
    """Choose the frame for this tick, let the tick pass, and tell whether that ends the clip."""
    if not is_number(animation.speed, 0):
        require(f"Entity {entity}: Animation speed", animation.speed, False, "a number, 0 or more")
    clip = animation.clips[animation.clip]
    *changes, length = accumulate(clip.seconds)
    animation._frame = bisect_right(changes, animation._elapsed + SLACK * dt)
    animation._elapsed = on_tick(animation._elapsed + animation.speed * dt, dt)
    if has_reached(animation._elapsed, length, dt):
        if clip.loop:
            animation._elapsed = wrapped(animation._elapsed, length, dt)
        else:
            animation._frame, animation._ended = len(changes), True
    return animation.ended
