"""What a character's contacts amount to: a floor, a wall, a ceiling."""

from typing import final

from mypy_extensions import i64

from ...geometry.rounded import NEVER
from ...geometry.trig import RADIANS
from ..body import Shape
from ..dynamics.cache import ContactCache
from ..narrow.points import middle_of, placed_stretch
from ..rules import is_solid
from ..space import Space
from ..tolerances import FLOOR_COSINE


@final
class Footing:
    """Of one entity at a time: `look` fills it in."""

    def __init__(self, space: Space, cache: ContactCache) -> None:
        self.space = space
        self.cache = cache
        self.own: Shape | None = None  # a shape of the entity that touches something
        self.floor: Shape | None = None
        self.floor_x = 0.0  # the floor's velocity
        self.floor_y = 0.0
        self.distance = 0.0  # from under the entity's middle to the floor's edge
        self.can_drop = False  # all of its floors are one-way
        self.wall: i64 = 0  # -1 on its left, 1 on its right
        self.has_ceiling = False
        self.left: Shape | None = None  # on each side, the wall that leans back the most, and by how much
        self.right: Shape | None = None
        self.left_lean = NEVER
        self.right_lean = NEVER

    def look(self, entity: i64, facing: float) -> None:
        self.floor, self.floor_x, self.floor_y = None, 0.0, 0.0
        self.can_drop, self.wall, self.has_ceiling = True, 0, False
        self.left, self.right, self.left_lean, self.right_lean = None, None, NEVER, NEVER
        for contact in self.cache.contacts_of(entity):
            a, b = self.space.current(contact.a), self.space.current(contact.b)
            if a is None or b is None or not is_solid(a, b):
                continue
            normal_x, normal_y = contact.normal_x, contact.normal_y
            if a.body.entity != entity:
                a, b, normal_x, normal_y = b, a, -normal_x, -normal_y
            self.own = a
            if normal_y > FLOOR_COSINE:
                self.has_ceiling = True
            elif normal_y < -FLOOR_COSINE or contact.friction() * -normal_y >= abs(normal_x):
                self.offer_floor(a, b)
            if abs(normal_y) <= FLOOR_COSINE:
                side: i64 = -1 if normal_x > 0.0 else 1
                if self.wall == 0 or (float(side) * facing > 0.0):
                    self.wall = side
                lean = normal_y / abs(normal_x)
                if side < 0 and lean < self.left_lean:
                    self.left, self.left_lean = b, lean
                elif side > 0 and lean < self.right_lean:
                    self.right, self.right_lean = b, lean
        if self.left_lean + self.right_lean < 0.0:
            self.stand_between_walls()
        self.can_drop = self.can_drop and self.has_floor()

    def has_floor(self) -> bool:
        return self.floor is not None

    def stand_between_walls(self) -> None:
        """Two walls that close in below it hold it up, as in a V."""
        own, left, right = self.own, self.left, self.right
        if self.floor is None and own is not None and left is not None and right is not None:
            self.take_floor(own, left if self.left_lean <= self.right_lean else right)
            self.can_drop = left.one_way or right.one_way

    def offer_floor(self, own: Shape, floor: Shape) -> None:
        """Of several floors, the one that rises fastest carries it; of those, the one most nearly under its middle."""
        known, known_y, known_distance = self.floor, self.floor_y, self.distance
        self.can_drop = self.can_drop and floor.one_way
        self.take_floor(own, floor)
        self.distance = abs(own.body.position.x - floor.placed_x()) - floor.half_width
        if floor.is_general:
            box = floor.placed_box()
            self.distance = max(box[0] - own.body.position.x, own.body.position.x - box[2])
        if known is None or self.floor_y < known_y:
            return
        is_nearer = self.distance < known_distance
        is_older = self.distance == known_distance and floor.body.entity < known.body.entity
        if self.floor_y > known_y or not (is_nearer or is_older):
            self.take_floor(own, known)
            self.distance = known_distance

    def take_floor(self, own: Shape, floor: Shape) -> None:
        body = floor.body if floor.cell is None else self.space.bodies.get(int(floor.body.entity))
        velocity = None if body is None else body.velocity
        self.floor = floor
        self.floor_x, self.floor_y = (0.0, 0.0) if velocity is None else (velocity.x, velocity.y)
        if floor.body.rotor is not None and floor.body.rotor.angular_velocity is not None:
            center_x, center_y, _degrees = floor.body.placement()
            x, y = middle_of(placed_stretch(own, floor, (0.0, -1.0)))
            spin = floor.body.rotor.angular_velocity.degrees * RADIANS
            self.floor_x, self.floor_y = self.floor_x - spin * (y - center_y), self.floor_y + spin * (x - center_x)
