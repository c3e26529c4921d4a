"""The narrow phase for a solid pair of which one turns. Whether they touch or will, the solver gets a manifold."""

from ...geometry.hulls import middle_point, points_of, separation_of
from ...geometry.rounded import NEVER
from ...geometry.trig import RADIANS
from ..body import Body, Shape
from ..broad.phase import BroadPhase
from ..rules import is_mutual
from ..tolerances import CONTACT_MARGIN, SKIN, TURNING_DEPTH
from .contact import ContactPair
from .general import Touch, touch_between
from .manifold import Manifold
from .result import NarrowPhaseResult
from .time_of_impact import general_impact, relative_travel


def collide_turning(broad: BroadPhase, a: Shape, b: Shape, result: NarrowPhaseResult) -> None:
    """Slow ones are near across a speculative margin. Others are taken where they will meet, if they will."""
    travel = relative_travel(a, b)
    is_slow = travel <= (min(a.thickness(), b.thickness()) if is_mutual(a, b) else 2.0 * TURNING_DEPTH)
    margin = CONTACT_MARGIN + (travel if is_slow else 0.0)
    touch = touch_between(broad, a, b, 0.0, margin)
    if touch[0] <= margin:
        if touch[0] <= CONTACT_MARGIN:
            result.add_turning(a, b, manifold_of(a, b, 0.0, touch), 0.0)
        elif not is_mutual(a, b) or is_closing(a.body, b.body, touch):
            result.add_turning(a, b, manifold_of(a, b, 0.0, touch), NEVER)
        return
    time = NEVER if is_slow or travel < touch[0] < NEVER else general_impact(a, b, 0.0, SKIN)[0]
    if time == NEVER:
        return
    touch = touch_between(broad, a, b, time, CONTACT_MARGIN, True)
    if touch[0] <= CONTACT_MARGIN:
        manifold = manifold_of(a, b, time, touch)
        first, second = manifold.closings(a.body, b.body)
        manifold.first_gap = max(manifold.first_gap + first * time, 0.0)
        manifold.second_gap = max(manifold.second_gap + second * time, 0.0)
        result.add_turning(a, b, manifold, time)
    else:
        result.at_seams.append(a.body)


def is_closing(a: Body, b: Body, touch: Touch) -> bool:
    """Whether the deeper point would close its gap within the tick."""
    gap, normal_x, normal_y, points = touch
    x, y = middle_point(points, -1.0)
    closing = (b.move_x - a.move_x) * normal_x + (b.move_y - a.move_y) * normal_y
    of_a, of_b = (x - a.x) * normal_y - (y - a.y) * normal_x, (x - b.x) * normal_y - (y - b.y) * normal_x
    return gap <= CONTACT_MARGIN + closing + (b.turn() * of_b - a.turn() * of_a) * RADIANS


def wall_depth(shape: Shape) -> float:
    """How deep it may sink into a wall: under half its thickness, or it would slip between two shapes that abut.

    A sharp tip gets far between those before it is deep in either, so it may sink less.
    """
    return min(TURNING_DEPTH, shape.thickness() / 2.0) * (1.0 if shape.hull is None else shape.hull.bluntness)


def manifold_of(a: Shape, b: Shape, time: float, touch: Touch) -> Manifold:
    manifold = Manifold(touch[1], touch[2])
    manifold.place_points(a.body, b.body, time, touch[3])
    manifold.weigh(a, b, a.body.inverse_inertia(), b.body.inverse_inertia())
    return manifold


def foresee_turning(a: Shape, b: Shape) -> ContactPair | None:
    """The contact at which the rest of two paths would take one too deep into the other. `a` leads."""
    depth = min(a.thickness(), b.thickness()) if is_mutual(a, b) else wall_depth(a)
    depth, start = max(depth, 2.0 * SKIN), max(a.body.time, b.body.time)
    time = NEVER if relative_travel(a, b) * (1.0 - start) <= depth / 2.0 else general_impact(a, b, start, depth)[0]
    if time == NEVER:
        return None
    of_a, of_b = a.hull_at(time), b.hull_at(time)
    found = separation_of(of_a, of_b)
    contact, points = ContactPair(a, b, time, found[0], found[1], found[2]), points_of(of_a, of_b, found)
    if points[2] != NEVER:
        contact.manifold = manifold_of(a, b, time, (found[0], found[1], found[2], points))
    return contact
