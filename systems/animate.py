from dataclasses import dataclass

from ecs_game import World
from ecs_game.components import Animation, Renderable, internals


@dataclass(frozen=True, slots=True)
class AnimationEnded:
    """The event for a `clip` of `entity` that has played to its end. A clip that loops gives none."""

    entity: int
    clip: str


def animate(world: World, dt: float) -> None:
    """Put each `Animation`'s frame in the entity's `Renderable`, and emit `AnimationEnded`."""
    for entity, animation in world.query(Animation):
        if not animation.ended and internals.advance_clip(entity, animation, dt):
            world.emit(AnimationEnded(entity, animation.clip))
        look = world.try_get(entity, Renderable)
        if look is not None and look.image is not animation.image:  # any write would have it painted again
            look.image = animation.image
