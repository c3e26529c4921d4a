"""Particles, and what gives them off."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from ecs_game.core.checks import is_number, is_pair, require
from ecs_game.core.look import Color
from ecs_game.graphics.animation.blending import channels, is_color

from .renderable import Renderable

MOST_AT_ONCE = 100_000  # particles in a burst, or a second. More is a slip, and would hang the game.

_Scale = float | tuple[float, float]


@dataclass(slots=True)
class Emitter:
    """`emit_particles` spawns copies of `look`, or of one of several, at this entity's `Position`.

    Any field can be edited at any time. Where one takes `(least, most)`, each particle draws its own value.
    """

    look: Renderable | Sequence[Renderable]
    _: KW_ONLY
    burst: int = 0
    """This many come at once in the next tick, which sets it back to 0."""
    rate: float = 0
    """This many come each second."""
    lifetime: float | tuple[float, float] = 0.5
    """In seconds."""
    speed: float | tuple[float, float] = (40, 120)
    """In pixels a second, at the start."""
    direction: float = 0
    """Degrees clockwise from the right: -90 is up."""
    spread: float = 360
    """The degrees of the whole fan round `direction`."""
    area: tuple[float, float] = (0, 0)
    """The width and height of a box round the position, in which they start."""
    acceleration: tuple[float, float] = (0, 0)
    """Across and down, as for gravity."""
    drag: float = 0
    """How quickly they slow: at 1 they keep about a third of their speed after a second."""
    end_opacity: float = 0
    """The share of the look's opacity that is left at the end."""
    end_scale: float = 1
    """How many times the look's size they are at the end."""
    end_color: Color | None = None
    """The colour that they turn to, if any."""
    _owed: float = field(default=0.0, init=False, repr=False)  # the part of a particle that the stream has yet to give

    def __post_init__(self) -> None:
        self._check("Emitter")

    def _looks(self) -> Sequence[Renderable]:
        return self.look if isinstance(self.look, Sequence) else [self.look]

    def _check(self, owner: str) -> None:
        def check(name: str, holds: bool, wanted: str) -> None:
            if not holds:
                require(f"{owner} {name}", getattr(self, name), holds, wanted)

        shaped = bool(self._looks()) and all(map(_has_shape, self._looks()))
        check("look", shaped, "a Renderable with a size, radius or image, or a list of them")
        whole = isinstance(self.burst, int) and 0 <= self.burst <= MOST_AT_ONCE
        check("burst", whole, f"a whole number from 0 to {MOST_AT_ONCE}")
        check("rate", is_number(self.rate, 0) and self.rate <= MOST_AT_ONCE, f"0 to {MOST_AT_ONCE} a second")
        for name in ("lifetime", "speed"):
            value = getattr(self, name)
            check(name, is_number(value, 0) or is_pair(value, 0), "a number, 0 or more, or two: (least, most)")
        for name in ("spread", "drag", "end_opacity", "end_scale"):
            check(name, is_number(getattr(self, name), 0), "a number, 0 or more")
        check("direction", is_number(self.direction), "degrees clockwise from the right")
        check("area", is_pair(self.area, 0), "a width and a height, as in (40, 10)")
        check("acceleration", is_pair(self.acceleration), "two numbers, as in (0, 900)")
        if self.end_color is not None:
            check("end_color", is_color(self.end_color), "a name, '#rrggbb', or 3 or 4 numbers from 0 to 255")
            try:
                channels(self.end_color)
            except ValueError as error:
                raise ValueError(f"{owner} end_{error}") from None


@dataclass(slots=True)
class Particle:
    """Marks what an `Emitter` spawned. `age_particles` changes its look, and despawns it at the `lifetime`."""

    lifetime: float
    age: float = 0.0
    """The seconds for which it has lived."""
    _drag: float = field(default=0.0, init=False, repr=False)
    _step: int = field(default=0, init=False, repr=False)
    # The first and the last value, of each that changes.
    _opacity: tuple[float, float] | None = field(default=None, init=False, repr=False)
    _scale: tuple[_Scale, _Scale] | None = field(default=None, init=False, repr=False)
    _color: tuple[Color, Color] | None = field(default=None, init=False, repr=False)


def _has_shape(look: object) -> bool:
    return isinstance(look, Renderable) and (look.size, look.radius, look.image) != (None, None, None)
