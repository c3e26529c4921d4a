"""The shape that an entity collides with."""

from dataclasses import KW_ONLY, dataclass
from typing import Self, TypedDict, Unpack

from ecs_game.physics.data import ColliderData


class ColliderOptions(TypedDict, total=False):
    bounce: float
    friction: float
    mass: float
    kinematic: bool
    pushable: bool
    sensor: bool
    one_way: bool
    layer: int
    mask: int


@dataclass(slots=True)
class Collider(ColliderData):
    """A box or a circle round the entity's `Position`. Make one with `Collider.box` or `Collider.circle`.

    Any field can be edited at any time. A box's `radius` is 0, as are a circle's `width` and `height`.
    """

    width: float
    height: float
    radius: float
    _: KW_ONLY
    bounce: float = 0.0
    """The share of its speed that it keeps in a rebound. A pair uses the larger."""
    friction: float = 0.0
    """The most sideways force, as a share of the force that presses. A pair uses the larger."""
    mass: float = 1.0
    """Above 0. It counts only between two bodies that can be pushed."""
    kinematic: bool = False
    """It moves by its `Velocity` and pushes, but is never pushed."""
    pushable: bool = True
    """If false, static and kinematic colliders still block it, but other bodies cannot push it."""
    sensor: bool = False
    """It reports collisions, and neither pushes nor is pushed."""
    one_way: bool = False
    """Only its top face blocks, and only what comes from above."""
    layer: int = 1
    """The flags that it carries."""
    mask: int = -1
    """The flags that it collides with. Each of a pair must accept the other."""

    def __post_init__(self) -> None:
        if self.width < 0 or self.height < 0 or self.radius < 0:
            name = next(name for name in ("width", "height", "radius") if getattr(self, name) < 0)
            raise ValueError(f"Collider {name} is {getattr(self, name)}. A size cannot be negative.")

    @classmethod
    def box(cls, width: float, height: float, **options: Unpack[ColliderOptions]) -> Self:
        """An upright rectangle. The options are the fields from `bounce` on."""
        return cls(width, height, 0.0, **options)

    @classmethod
    def circle(cls, radius: float, **options: Unpack[ColliderOptions]) -> Self:
        """A disc. The options are the fields from `bounce` on."""
        return cls(0.0, 0.0, radius, **options)
