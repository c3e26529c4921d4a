"""The narrow phase for a solid pair of which one turns. Whether they touch or will, the solver gets a manifold."""

from ...geometry.hulls import points_of, separation_of
from ...geometry.rounded import NEVER
from ..body import Shape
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
    margin = CONTACT_MARGIN + (max(travel, TURNING_DEPTH) if is_slow else 0.0)
    touch = touch_between(broad, a, b, 0.0, margin)
    if touch[0] <= margin:
        result.add_turning(a, b, manifold_of(a, b, 0.0, touch), 0.0 if touch[0] <= CONTACT_MARGIN else NEVER)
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


def manifold_of(a: Shape, b: Shape, time: float, touch: Touch) -> Manifold:
    manifold = Manifold(touch[1], touch[2])
    manifold.place_points(a.body, b.body, time, touch[3])
    return manifold


def foresee_turning(a: Shape, b: Shape) -> ContactPair | None:
    """The contact at which the rest of two paths would take one too deep into the other. `a` leads."""
    # Under half its thickness, or it would slip between two shapes that abut.
    depth = min(a.thickness(), b.thickness()) if is_mutual(a, b) else min(TURNING_DEPTH, a.thickness() / 2.0)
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
