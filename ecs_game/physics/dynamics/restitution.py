"""Bounces where a body turns. The sub-steps have brought it to the surface and stopped it; this sends it off again."""

from math import sqrt

from librt.vecs import vec

from ..narrow.contact import ContactPair
from ..narrow.manifold import Manifold
from .turning import push, shared_load


def rebound(contact: ContactPair, states: vec[float], spins: vec[float], dt: float) -> None:
    """The bodies still hold the velocities with which they came."""
    row, a, b = contact.manifold, contact.a.body, contact.b.body
    if row is None or row.total == 0.0:
        return
    bounce = max(contact.a.bounce, contact.b.bounce)
    pull = (b.pull_x - a.pull_x) * row.normal_x + (b.pull_y - a.pull_y) * row.normal_y
    first, second = row.approaches(a, b)
    first_speed, second_speed = (
        leaving_speed(first, row.first_gap, pull, dt),
        leaving_speed(second, row.second_gap, pull, dt),
    )
    first, second = approaches_now(row, states, spins)
    first, second = shared_load(
        first + bounce * first_speed if first_speed > 0.0 else -1e30,
        second + bounce * second_speed if second_speed > 0.0 else -1e30,
        row.first_give,
        row.second_give,
        row.coupling,
    )
    push(row, states, spins, first, second, 0.0)
    row.total += first + second
    row.first_impulse, row.second_impulse, row.slip_impulse = 0.0, 0.0, 0.0


def leaving_speed(approach: float, gap: float, pull: float, dt: float) -> float:
    """For a perfect bounce, or 0 if the point does not arrive. `pull` is the tick's gain of speed.

    The approach has the whole of that gain, though the fall across the gap was shorter. A rise loses it sooner too.
    """
    if approach * dt < gap:
        return 0.0
    before = approach - pull / 2.0
    return pull / 2.0 + sqrt(max(before * before + 2.0 * pull * max(gap, 0.0) / dt, 0.0))


def approaches_now(row: Manifold, states: vec[float], spins: vec[float]) -> tuple[float, float]:
    a, b = row.a, row.b
    approach = (states[b] - states[a]) * row.normal_x + (states[b + 1] - states[a + 1]) * row.normal_y
    first = approach + spins[b] * row.first_lever_b - spins[a] * row.first_lever_a
    return first, approach + spins[b] * row.second_lever_b - spins[a] * row.second_lever_a
