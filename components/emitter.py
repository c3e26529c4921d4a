"""Particles, and what gives them off."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import Any

from ecs_game.core.checks import is_number, is_pair, require
from ecs_game.core.look import Color
from ecs_game.core.ticks import SLACK
from ecs_game.graphics.animation.blending import between, channels, color_between, is_color

from .motion import Velocity
from .renderable import Renderable

MOST_AT_ONCE = 100_000  # particles in a burst, or a second. More is a slip, and would hang the game.
STEPS = 12  # a look changes this often in a life, so all of an emitter's particles share this many pictures

_Scale = float | tuple[float, float]


@dataclass(slots=True)
class Emitter:
    """`emit_particles` spawns copies of `look`, or of one of several, at this entity's `Position`.

    Any field can be edited at any time. If a field is `(least, most)`, each particle gets a random value in that range.
    """

    look: Renderable | Sequence[Renderable]
    _: KW_ONLY
    burst: int = 0
    """How many particles to spawn at once in the next tick. It then goes back to 0."""
    rate: float = 0
    """How many particles to spawn each second."""
    lifetime: float | tuple[float, float] = 0.5
    """In seconds."""
    speed: float | tuple[float, float] = (40, 120)
    """In pixels a second, at the start."""
    direction: float = 0
    """Degrees clockwise from the right: -90 is up."""
    spread: float = 360
    """The total angle that they spread over, in degrees, with `direction` in the middle."""
    area: tuple[float, float] = (0, 0)
    """The width and height of the box in which they start. Its centre is the position."""
    acceleration: tuple[float, float] = (0, 0)
    """`(x, y)`, for gravity or wind."""
    drag: float = 0
    """How quickly they slow: at 1 they keep about a third of their speed after a second."""
    end_opacity: float = 0
    """The fraction of the look's opacity that is left at the end."""
    end_scale: float = 1
    """Their size at the end, as a multiple of the look's size."""
    end_color: Color | None = None
    """Their colour at the end, if it changes."""
    _owed: float = field(default=0.0, init=False, repr=False)  # the part of a particle that the stream has yet to give

    def __post_init__(self) -> None:
        _check(self, "Emitter")


@dataclass(slots=True)
class Particle:
    """Marks what an `Emitter` spawned. `age_particles` changes its look, and despawns it at the `lifetime`."""

    lifetime: float
    age: float = 0.0
    """How long it has lived, in seconds."""
    _drag: float = field(default=0.0, init=False, repr=False)
    _step: int = field(default=0, init=False, repr=False)
    # The first and the last value, of each that changes.
    _opacity: tuple[float, float] | None = field(default=None, init=False, repr=False)
    _scale: tuple[_Scale, _Scale] | None = field(default=None, init=False, repr=False)
    _color: tuple[Color, Color] | None = field(default=None, init=False, repr=False)


def looks_of(emitter: Emitter) -> Sequence[Renderable]:
    return emitter.look if isinstance(emitter.look, Sequence) else [emitter.look]


def take_owed(entity: int, emitter: Emitter, dt: float) -> int:
    """How many particles are due in this tick."""
    _check(emitter, f"Entity {entity}: Emitter")
    emitter._owed += emitter.rate * dt
    streamed = int(emitter._owed + SLACK)
    emitter._owed -= streamed
    count, emitter.burst = emitter.burst + streamed, 0
    return count


def new_particle(emitter: Emitter, look: Renderable, lifetime: float) -> Particle:
    particle = Particle(lifetime)
    particle._drag = emitter.drag
    if emitter.end_opacity != 1:
        particle._opacity = (look.opacity, look.opacity * emitter.end_opacity)
    if emitter.end_scale != 1:
        particle._scale = (look.scale, between(0, look.scale, emitter.end_scale))
    if emitter.end_color is not None:
        particle._color = (look.color, emitter.end_color)
    return particle


def advance_particles(rows: Iterable[tuple[int, Particle, Velocity, Renderable]], dt: float) -> list[int]:
    """Slow and restyle each. It gives the entities whose time is up."""
    expired, slack = [], SLACK * dt  # a life is too short for the rounding errors to outgrow this
    for entity, particle, velocity, look in rows:
        particle.age += dt
        age = particle.age + slack
        if age >= particle.lifetime:
            expired.append(entity)
            continue
        if particle._drag:
            kept = 1 / (1 + particle._drag * dt)
            velocity.x *= kept
            velocity.y *= kept
        step = int(age / particle.lifetime * STEPS)
        if step != particle._step:
            particle._step = step
            _restyle(look, particle, step)
    return expired


def _restyle(look: Renderable, particle: Particle, step: int) -> None:
    try:
        style = _kept_style(particle._opacity, particle._scale, particle._color, step)
    except TypeError:  # a colour or a scale was given as a list
        style = _style(particle._opacity, particle._scale, particle._color, step)
    for name, value in style:
        setattr(look, name, value)


def _style(opacity: Any, scale: Any, color: Any, step: int) -> list[tuple[str, object]]:
    """The fields that change, at a step between their first and last values."""
    changes = ("opacity", between, opacity), ("scale", between, scale), ("color", color_between, color)
    return [(name, mix(ends[0], ends[1], step / STEPS)) for name, mix, ends in changes if ends is not None]


_kept_style = lru_cache(maxsize=1024)(_style)


def _check(emitter: Emitter, owner: str) -> None:
    def check(name: str, holds: bool, wanted: str) -> None:
        if not holds:
            require(f"{owner} {name}", getattr(emitter, name), holds, wanted)

    shaped = bool(looks_of(emitter)) and all(map(_has_shape, looks_of(emitter)))
    check("look", shaped, "a Renderable with a size, radius, points or image, or a list of them")
    whole = isinstance(emitter.burst, int) and 0 <= emitter.burst <= MOST_AT_ONCE
    check("burst", whole, f"a whole number from 0 to {MOST_AT_ONCE}")
    check("rate", is_number(emitter.rate, 0) and emitter.rate <= MOST_AT_ONCE, f"0 to {MOST_AT_ONCE} a second")
    for name in ("lifetime", "speed"):
        value = getattr(emitter, name)
        check(name, is_number(value, 0) or is_pair(value, 0), "a number, 0 or more, or two: (least, most)")
    for name in ("spread", "drag", "end_opacity", "end_scale"):
        check(name, is_number(getattr(emitter, name), 0), "a number, 0 or more")
    check("direction", is_number(emitter.direction), "degrees clockwise from the right")
    check("area", is_pair(emitter.area, 0), "a width and a height, as in (40, 10)")
    check("acceleration", is_pair(emitter.acceleration), "two numbers, as in (0, 900)")
    if emitter.end_color is not None:
        check("end_color", is_color(emitter.end_color), "a name, '#rrggbb', or 3 or 4 numbers from 0 to 255")
        try:
            channels(emitter.end_color)
        except ValueError as error:
            raise ValueError(f"{owner} end_{error}") from None


def _has_shape(look: object) -> bool:
    return isinstance(look, Renderable) and any(
        shape is not None for shape in (look.size, look.radius, look.points, look.image)
    )
