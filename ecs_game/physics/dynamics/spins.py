"""The turning of the solver's bodies, in radians. It is packed beside their velocities, by the same `place`."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ...geometry.trig import RADIANS
from ..body import Body
from ..packed import zeros
from .solver import STATE

# The places in a body's state, which starts with its angular velocity.
TURNED: Final[i64] = 1
INVERSE_INERTIA: Final[i64] = 2
SPIN_BEFORE: Final[i64] = 3  # before the contacts and joints acted in the latest sub-step


def load_spins(bodies: list[Body]) -> vec[float]:
    spins = zeros(STATE * (len(bodies) + 1))
    for body in bodies:
        if body.turns:
            spins[body.place()], spins[body.place() + INVERSE_INERTIA] = body.spin(), body.inverse_inertia()
    return spins


def expect_changes(spins: vec[float], changes: vec[float]) -> None:
    for at in range(0, len(spins), STATE):
        spins[at + SPIN_BEFORE] = spins[at] - changes[at]


def warm_start_spins(spins: vec[float]) -> None:
    for at in range(0, len(spins), STATE):
        spin = spins[at]
        spins[at], spins[at + SPIN_BEFORE] = spin + (spin - spins[at + SPIN_BEFORE]), spin


def turn_bodies(spins: vec[float], seconds: float) -> None:
    for at in range(0, len(spins), STATE):
        spins[at + TURNED] += spins[at] * seconds


def store_spins(spins: vec[float], bodies: list[Body]) -> None:
    for body in bodies:
        if body.pressed and body.turns and body.rotor is not None:
            body.rotor.spin = spins[body.place()] / RADIANS
            body.rotor.turn = 0.0 if body.pace == 0.0 else spins[body.place() + TURNED] / RADIANS
            body.fit_shapes()
