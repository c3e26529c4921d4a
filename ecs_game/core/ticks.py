"""Durations in seconds that come out at exact tick counts."""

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
