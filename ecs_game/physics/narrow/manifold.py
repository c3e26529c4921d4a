"""The contact of two shapes of which one turns: up to two points, and the impulses at them.

The gap at a point is taken to change in proportion to how far the two move and turn. That is exact for a rolling
circle, and the impact queue catches what a fast turn hides.
"""

from typing import Final, final

from mypy_extensions import i32, i64, mypyc_attr

from ...geometry.hulls import Points
from ...geometry.trig import RADIANS
from ..body import DYNAMIC, Body, Shape
from ..rules import is_mutual
from ..tolerances import CONTACT_MARGIN

STIFFNESS: Final = 1.0 + 1e-6  # keeps the two equations apart when the points are one


@final
@mypyc_attr(acyclic=True)
class Manifold:
    """A lever is a point's distance from a body's centre, across an impulse: so a torque is an impulse times it.

    The two points lie on one tangent, so they share the levers for friction.
    """

    def __init__(self, normal_x: float, normal_y: float) -> None:
        self.a: i64 = 0  # the places of the two bodies in the solver
        self.b: i64 = 0
        self.inverse_mass_a = 0.0
        self.inverse_mass_b = 0.0
        self.inverse_inertia_a = 0.0
        self.inverse_inertia_b = 0.0
        self.normal_x = normal_x
        self.normal_y = normal_y
        self.first_lever_a = 0.0
        self.first_lever_b = 0.0
        self.second_lever_a = 0.0
        self.second_lever_b = 0.0
        self.slip_lever_a = 0.0
        self.slip_lever_b = 0.0
        self.first_gap_now = 0.0
        self.second_gap_now = 0.0
        self.first_impulse = 0.0  # in a sub-step
        self.second_impulse = 0.0
        self.slip_impulse = 0.0
        self.first_give = 0.0  # the change of speed at a point for an impulse of 1 there
        self.second_give = 0.0
        self.coupling = 0.0  # and for one at the other point
        self.slip_mass = 0.0
        self.friction = 0.0
        self.total = 0.0  # of the normal impulses in the tick
        self.first_gap = 0.0  # as the tick starts
        self.second_gap = 0.0
        self.mover_a: i32 = -1  # the bodies' slots, if both are dynamic and awake, with no joint and no bounce
        self.mover_b: i32 = -1
        self.speed = 0.0  # of such a pair
        self.first_slack = 0.0  # how far each point may close in the tick
        self.second_slack = 0.0

    def place_points(self, a: Body, b: Body, time: float, points: Points) -> None:
        """As they are at this time on the two paths."""
        first_x, first_y, self.first_gap, second_x, second_y, self.second_gap = points
        a_x, a_y, b_x, b_y = a.x_at(time), a.y_at(time), b.x_at(time), b.y_at(time)
        normal_x, normal_y = self.normal_x, self.normal_y
        self.first_lever_a = (first_x - a_x) * normal_y - (first_y - a_y) * normal_x
        self.first_lever_b = (first_x - b_x) * normal_y - (first_y - b_y) * normal_x
        self.second_lever_a = (second_x - a_x) * normal_y - (second_y - a_y) * normal_x
        self.second_lever_b = (second_x - b_x) * normal_y - (second_y - b_y) * normal_x
        x, y, gap = (first_x, first_y, points[2]) if points[2] <= points[5] else (second_x, second_y, points[5])
        self.slip_lever_a = (x - a_x) * normal_x + (y - a_y) * normal_y + gap
        self.slip_lever_b = (x - b_x) * normal_x + (y - b_y) * normal_y

    def weigh(self, a: Shape, b: Shape, of_a: float, of_b: float) -> None:
        """Take what the solver needs of the two while they are at hand. `of_a` and `of_b` are inverse inertias."""
        self.inverse_mass_a, self.friction = a.body.inverse_mass, max(a.friction, b.friction)
        self.inverse_mass_b, of_b = (b.body.inverse_mass, of_b) if is_mutual(a, b) else (0.0, 0.0)
        self.inverse_inertia_a, self.inverse_inertia_b, linear = of_a, of_b, self.inverse_mass_a + self.inverse_mass_b
        first_a, first_b, second_a, second_b = (
            self.first_lever_a,
            self.first_lever_b,
            self.second_lever_a,
            self.second_lever_b,
        )
        self.first_give = (linear + of_a * first_a * first_a + of_b * first_b * first_b) * STIFFNESS
        self.second_give = (linear + of_a * second_a * second_a + of_b * second_b * second_b) * STIFFNESS
        self.coupling = linear + of_a * first_a * second_a + of_b * first_b * second_b
        self.slip_mass = 1.0 / (
            linear + of_a * self.slip_lever_a * self.slip_lever_a + of_b * self.slip_lever_b * self.slip_lever_b
        )
        is_plain = not (
            a.body.asleep or b.body.asleep or a.body.is_jointed or b.body.is_jointed or a.body.walks or b.body.walks
        )
        if b.body.kind == DYNAMIC and a.bounce + b.bounce == 0.0 and is_plain:
            self.mover_a, self.mover_b, self.speed = a.body.slot, b.body.slot, max(self.approach(a.body, b.body), 0.0)

    def approach(self, a: Body, b: Body) -> float:
        lever_a, lever_b = self.levers(CONTACT_MARGIN)
        approach = (b.velocity_x - a.velocity_x) * self.normal_x + (b.velocity_y - a.velocity_y) * self.normal_y
        return approach + b.spin() * lever_b - a.spin() * lever_a

    def gap(self) -> float:
        return min(self.first_gap, self.second_gap)

    def levers(self, margin: float) -> tuple[float, float]:
        """Of a and b at one point that stands for both: between them if their gaps are alike, or else the deeper."""
        if abs(self.first_gap - self.second_gap) <= margin:
            return (self.first_lever_a + self.second_lever_a) / 2.0, (self.first_lever_b + self.second_lever_b) / 2.0
        if self.first_gap < self.second_gap:
            return self.first_lever_a, self.first_lever_b
        return self.second_lever_a, self.second_lever_b

    def closings(self, a: Body, b: Body) -> tuple[float, float]:
        """How far the two paths close at each point over a whole tick."""
        closing = (b.move_x - a.move_x) * self.normal_x + (b.move_y - a.move_y) * self.normal_y
        turn_a, turn_b = a.turn() * RADIANS, b.turn() * RADIANS
        first = closing + turn_b * self.first_lever_b - turn_a * self.first_lever_a
        return first, closing + turn_b * self.second_lever_b - turn_a * self.second_lever_a

    def approaches(self, a: Body, b: Body) -> tuple[float, float]:
        """The speed at which each point closes."""
        approach = (b.velocity_x - a.velocity_x) * self.normal_x + (b.velocity_y - a.velocity_y) * self.normal_y
        first = approach + b.spin() * self.first_lever_b - a.spin() * self.first_lever_a
        return first, approach + b.spin() * self.second_lever_b - a.spin() * self.second_lever_a
