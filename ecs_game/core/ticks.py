"""Durations in seconds that come out at exact tick counts, and the checks of such settings."""

import math

SLACK = 1e-6  # ticks. A time this near a whole tick is on it. Far above rounding error, far below anything meant.


def on_tick(seconds: float, dt: float) -> float:
    """A running total of time, freed of its rounding error, which so never adds up."""
    ticks = seconds / dt
    nearest = (ticks + 0.5) // 1  # unlike round(), it lets infinity through
    return nearest * dt if abs(ticks - nearest) < SLACK else seconds


def has_reached(elapsed: float, seconds: float, dt: float) -> bool:
    return elapsed >= seconds - SLACK * dt


def wrapped(elapsed: float, length: float, dt: float) -> float:
    """How far into its present round something is that repeats every `length` seconds."""
    rounds = (elapsed + SLACK * dt) // length
    return on_tick(max(elapsed - rounds * length, 0.0), dt)


def is_number(value: object, least: float = -math.inf) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and least <= value and math.isfinite(value)


def is_pair(value: object, least: float = -math.inf) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(is_number(part, least) for part in value)


def require(name: str, value: object, holds: bool, wanted: str) -> None:
    if not holds:
        raise ValueError(f"{name} is {value!r}. Give {wanted}.")


def require_seconds(name: str, value: object) -> None:
    require(name, value, is_number(value, 0), "a finite number of seconds, 0 or more")
