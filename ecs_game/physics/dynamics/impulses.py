"""One exact collision of two bodies. Taking such collisions one at a time is what conserves an elastic gas's energy."""

from math import floor

from ...geometry.trig import RADIANS
from ..body import UNPUSHABLE, Body
from ..narrow.contact import ContactPair
from ..narrow.manifold import Manifold
from ..rules import is_mutual
from ..tolerances import CONTACT_MARGIN


def inverse_masses(contact: ContactPair) -> tuple[float, float]:
    """How readily a and b give way to each other."""
    a, b = contact.a.body, contact.b.body
    if not is_mutual(contact.a, contact.b):
        return a.inverse_mass, 0.0
    if a.kind != UNPUSHABLE:
        return a.inverse_mass, b.inverse_mass
    # Neither may push the other, so each gives up only the speed that it brought.
    of_a = max(-(a.velocity_x * contact.normal_x + a.velocity_y * contact.normal_y), 0.0)
    of_b = max(b.velocity_x * contact.normal_x + b.velocity_y * contact.normal_y, 0.0)
    share = of_a / (of_a + of_b) if of_a + of_b > 0.0 else 0.5
    return share * a.inverse_mass, (1.0 - share) * a.inverse_mass


def strike(contact: ContactPair, time: float) -> None:
    """Change both velocities as a collision at this fraction of the tick does, with restitution and friction."""
    approach = contact.approach()
    if approach <= 0.0:
        return
    a, b, normal_x, normal_y = contact.a.body, contact.b.body, contact.normal_x, contact.normal_y
    of_a, of_b = inverse_masses(contact)
    if contact.manifold is not None:
        strike_turning(contact, contact.manifold, approach, of_a, of_b)
        return
    mass = 1.0 / (of_a + of_b)
    normal_impulse = (1.0 + restitution(contact, approach, time)) * approach * mass
    slip = (b.velocity_y - a.velocity_y) * normal_x - (b.velocity_x - a.velocity_x) * normal_y
    most = contact.friction() * normal_impulse
    tangent_impulse = min(max(slip * mass, -most), most)
    impulse_x = normal_impulse * normal_x - tangent_impulse * normal_y
    impulse_y = normal_impulse * normal_y + tangent_impulse * normal_x
    a.velocity_x += impulse_x * of_a
    a.velocity_y += impulse_y * of_a
    b.velocity_x -= impulse_x * of_b
    b.velocity_y -= impulse_y * of_b
    contact.impulse += normal_impulse


def strike_turning(contact: ContactPair, manifold: Manifold, approach: float, of_a: float, of_b: float) -> None:
    a, b, (lever_a, lever_b) = contact.a.body, contact.b.body, manifold.levers(CONTACT_MARGIN)
    bounce = max(contact.a.bounce, contact.b.bounce) if contact.bounces() else 0.0
    x, y = contact.normal_x, contact.normal_y
    along = (1.0 + bounce) * approach / give_at(a, b, of_a, of_b, lever_a, lever_b)
    give_impulse(a, along * x, along * y, along * lever_a, of_a)
    give_impulse(b, -along * x, -along * y, -along * lever_b, of_b)
    lever_a, lever_b, most = manifold.slip_lever_a, manifold.slip_lever_b, contact.friction() * along
    slip = (
        (b.velocity_y - a.velocity_y) * x - (b.velocity_x - a.velocity_x) * y + b.spin() * lever_b - a.spin() * lever_a
    )
    across = min(max(slip / give_at(a, b, of_a, of_b, lever_a, lever_b), -most), most)
    give_impulse(a, -across * y, across * x, across * lever_a, of_a)
    give_impulse(b, across * y, -across * x, -across * lever_b, of_b)
    contact.impulse += along


def give_at(a: Body, b: Body, of_a: float, of_b: float, lever_a: float, lever_b: float) -> float:
    turning = a.inverse_inertia() * lever_a * lever_a if of_a > 0.0 else 0.0
    return of_a + of_b + turning + (b.inverse_inertia() * lever_b * lever_b if of_b > 0.0 else 0.0)


def give_impulse(body: Body, x: float, y: float, torque: float, inverse_mass: float) -> None:
    body.velocity_x, body.velocity_y = body.velocity_x + x * inverse_mass, body.velocity_y + y * inverse_mass
    if body.rotor is not None and inverse_mass > 0.0:
        body.rotor.spin += torque * body.rotor.inverse_inertia / RADIANS


def restitution(contact: ContactPair, approach: float, time: float) -> float:
    """The share of the closing speed that the rebound keeps.

    A body moves through a whole tick at the speed that it ends it with. So early in a tick it arrives too fast, and
    late too slowly. A perfect bounce is corrected both ways, and a lesser one is never allowed to beat it.
    """
    if not contact.bounces():
        return 0.0
    a, b, bounce = contact.a.body, contact.b.body, max(contact.a.bounce, contact.b.bounce)
    pull = (b.pull_x - a.pull_x) * contact.normal_x + (b.pull_y - a.pull_y) * contact.normal_y
    if pull == 0.0 or bounce > 1.0:
        return bounce
    perfect = max(perfect_rebound(approach, pull, time) / approach, 0.0)
    return perfect if bounce == 1.0 else min(bounce, perfect)


def perfect_rebound(speed: float, pull: float, time: float) -> float:
    """The speed that takes a body back to the height that it fell from. `pull` is a tick's gain of speed."""
    if not pull < speed < pull * 1e9:  # it did not fall, so there is no height to go by: conserve the energy
        return speed - pull * (1.0 - 2.0 * time)
    ticks = float(floor(speed / pull))
    height = (time + ticks) * speed - pull * ticks * (ticks + 1.0) / 2.0  # over dt
    rebound = speed + 2.0 * pull
    for more in range(-1, 2):  # the rise lasts within a tick of the fall
        rise = ticks + float(more)
        if rise + 1.0 > time:
            rebound = min(rebound, (height + pull * rise * (rise + 1.0) / 2.0) / (rise + 1.0 - time))
    return rebound
