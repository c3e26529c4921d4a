"""Warnings about values that are legal, but seldom meant: a type in the wrong place, or a number in the wrong unit."""

from typing import TYPE_CHECKING, Literal, TypeAlias

from .checks import is_pair, require_instance, require_seconds
from .diagnostics import warn

if TYPE_CHECKING:
    from .world import World

Use: TypeAlias = Literal["component", "resource", "event"]

_CALLS: dict[Use, str] = {
    "component": "It is a component: give it to world.spawn or world.add.",
    "resource": "It is a resource: use world.add_resource({}).",
    "event": "It is an event: use world.emit({}).",
}
_LONGEST_FADE = 100  # seconds

_advice: dict[tuple[type, Use], str] = {}


def declare_use(use: Use, *kinds: type) -> None:
    """Say which of the three the engine takes these classes for. Giving one as another then gets a warning."""
    for kind in kinds:
        for other in _CALLS.keys() - {use}:
            declare_misuse(kind, other, _CALLS[use])


def declare_misuse(kind: type, use: Use, advice: str) -> None:
    """In `advice`, {} stands for a call of the class."""
    _advice[kind, use] = advice


def check_use(world: "World", value: object, use: Use) -> None:
    """Refuse a class in place of an instance, and warn of a misuse. A world calls it once for each type and use."""
    require_instance(value, use)
    name = type(value).__name__
    advice = next((_advice[base, use] for base in type(value).__mro__ if (base, use) in _advice), None)
    if advice is None and use == "component":
        advice = _advice_for_plain_data(value)
    if advice is not None:
        problem = f"{_article(name).capitalize()} {name} was given as {_article(use)} {use}"
        warn(world, f"{use} {name}", f"{problem}, and no built-in system reads one. {advice.format(f'{name}(...)')}")


def check_share(name: str, value: object, way_out: str = "It runs from 0 to 1, so half is 0.5.") -> None:
    """Fractions are passed over: they come from arithmetic, which may count on being held in range."""
    if isinstance(value, int | float) and abs(value) >= 2 and value % 1 == 0:
        warn(None, f"{name} out of range", f"{name} is {value!r}, which is out of range. {way_out}")


def check_fade(name: str, seconds: float) -> None:
    require_seconds(name, seconds)
    if seconds >= _LONGEST_FADE:
        problem = f"{name} is {seconds!r}, which is in seconds, not milliseconds."
        warn(None, "fade in milliseconds", f"{problem} Did you mean {seconds / 1000:g}?")


def _advice_for_plain_data(component: object) -> str | None:
    kind = type(component)
    name, package = kind.__name__, kind.__module__.partition(".")[0]
    if kind in (tuple, list) and not is_pair(component):
        return "If it holds the components, unpack it: world.spawn(*components)."
    if kind in (tuple, list) or (package, name) in (("pygame", "Vector2"), ("ecs_game", "Vector")):
        return "For a place use Position(x, y), and for a speed Velocity(x, y)."
    if package == "pygame" and name in ("Rect", "FRect"):
        return "Use Position(rect.center), with Collider.box(*rect.size) or Renderable(size=rect.size)."
    return None


def _article(word: str) -> str:
    return "an" if word[0] in "AEIOaeio" else "a"
