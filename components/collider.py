"""The shape that an entity collides with."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Self, TypedDict, Unpack

from ecs_game.geometry import Capsule, Chain, Point, Polygon
from ecs_game.geometry.shapes import coordinates_of
from ecs_game.physics.data import ColliderData

_NOT_GIVEN = float("nan")  # not 0: replays leave out a field that is at its default, and older ones have this one in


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
    offset: tuple[float, float]


@dataclass(slots=True)
class Collider(ColliderData):
    """A shape at the entity's `Position`. Make one with `box`, `circle`, `polygon`, `capsule`, `chain` or `compound`.

    Any field can be edited at any time. Only a box has a `width` and a `height`, and only a circle a `radius`.
    """

    width: float
    height: float
    radius: float = _NOT_GIVEN
    _: KW_ONLY
    bounce: float = 0.0
    """The restitution: the fraction of its speed that it keeps in a bounce. A pair uses the larger value."""
    friction: float = 0.0
    """The largest sideways force, as a fraction of the pressing force. A pair uses the larger value."""
    mass: float = 1.0
    """The total mass, above 0. It is spread evenly over the shapes that are not sensors."""
    kinematic: bool = False
    """It moves by its `Velocity` and pushes, but is never pushed."""
    pushable: bool = True
    """If false, static and kinematic colliders still block it, but other bodies cannot push it."""
    sensor: bool = False
    """It reports collisions, and neither pushes nor is pushed."""
    one_way: bool = False
    """Only its top face blocks, and only what comes from above."""
    layer: int = 1
    """The layers that it is on, as bit flags."""
    mask: int = -1
    """The layers that it collides with. Two colliders meet only if each is on a layer in the other's mask."""
    offset: tuple[float, float] = (0, 0)
    """Moves the shape away from the `Position`, before any `Rotation` turns it."""
    shape: Polygon | Capsule | Chain | None = None
    """The shape of a polygon, capsule or chain. Its points are relative to the `Position`."""
    parts: tuple["Collider", ...] = ()
    """The colliders of a compound."""

    def __post_init__(self) -> None:
        if self.radius is _NOT_GIVEN:
            raise TypeError(f"Say which shape: Collider.box({self.width}, {self.height}), or Collider.circle(radius).")
        if self.width < 0 or self.height < 0 or self.radius < 0:
            name = next(name for name in ("width", "height", "radius") if getattr(self, name) < 0)
            raise ValueError(f"Collider {name} is {getattr(self, name)}. A size cannot be negative.")
        if type(self.offset) is not tuple:
            self.offset = coordinates_of(self.offset)

    @classmethod
    def box(cls, width: float, height: float, **options: Unpack[ColliderOptions]) -> Self:
        """A rectangle. The options are the fields from `bounce` to `offset`."""
        return cls(width, height, 0.0, **options)

    @classmethod
    def circle(cls, radius: float, **options: Unpack[ColliderOptions]) -> Self:
        """A disc."""
        return cls(0.0, 0.0, radius, **options)

    @classmethod
    def polygon(cls, points: Iterable[Point], **options: Unpack[ColliderOptions]) -> Self:
        """A polygon, which may be concave. Its points are relative to the `Position`."""
        return cls(0.0, 0.0, 0.0, shape=Polygon(points), **options)

    @classmethod
    def capsule(cls, length: float, radius: float, **options: Unpack[ColliderOptions]) -> Self:
        """An upright bar with round ends, whose centres are `length` apart."""
        if not length >= 0:
            raise ValueError(f"Collider length is {length}. A size cannot be negative.")
        return cls(0.0, 0.0, 0.0, shape=Capsule((0, -length / 2), (0, length / 2), radius), **options)

    @classmethod
    def chain(cls, points: Iterable[Point], **options: Unpack[ColliderOptions]) -> Self:
        """Lines through points, which block from both sides. It has no area, so it cannot be dynamic."""
        return cls(0.0, 0.0, 0.0, shape=Chain(points), **options)

    @classmethod
    def compound(cls, parts: Iterable["Collider"], **options: Unpack[ColliderOptions]) -> Self:
        """Several colliders as one body. For each option that a part leaves at its default, it takes the compound's.

        Give `mass`, `kinematic` and `pushable` to the compound. An event gives the index of the part that was met.
        """
        listed = tuple(parts)
        if not listed:
            raise ValueError("Collider.compound has no parts. Give a list of colliders.")
        return cls(0.0, 0.0, 0.0, parts=listed, **options)
